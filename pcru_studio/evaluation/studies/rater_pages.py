"""The page that each rater gets. It is made of `Prompt`s, which know nothing of systems."""

from pathlib import Path

from pcru_studio.engine.errors import FileError
from pcru_studio.engine.storage import write_text
from pcru_studio.evaluation.presentation.linked_text import matched_html
from pcru_studio.evaluation.presentation.table_html import tables_html
from pcru_studio.evaluation.templates import fill_template
from .ratings_file import RATINGS_FILE
from .study import LONGEST_COMMENT, SCALE, Prompt, Study


def rater_page(study: Study, number: int) -> str:
    content = {
        "header": {
            "format": RATINGS_FILE.name,
            "version": RATINGS_FILE.version,
            "study": study.id,
            "rater": number,
        },
        "file": f"ratings-{study.id[:6]}-{_padded(study, number)}.json",
        "practice": list(map(_shown, study.practice)),
        "trials": list(map(_shown, study.prompts(number))),
    }
    return fill_template(
        "rater.html",
        title=study.title,
        paragraphs=[line for line in study.instructions.splitlines() if line.strip()],
        criteria=study.criteria,
        scale=SCALE,
        longest_comment=LONGEST_COMMENT,
        content=content,
    )


def write_pages(study: Study, folder: Path) -> list[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"{folder}: the folder cannot be made: {error.strerror}.") from None
    paths = [folder / f"rater-{_padded(study, number)}.html" for number in study.numbers]
    for number, path in enumerate(paths, 1):
        write_text(path, rater_page(study, number))
    return paths


def pages_folder(study_file: Path) -> Path:
    """Where the pages go unless another folder is chosen."""
    return study_file.with_name(f"{study_file.stem}-pages")


def _shown(prompt: Prompt) -> dict[str, object]:
    return {
        "text": prompt.text,
        "data": tables_html(prompt.tables, prompt.facts),
        "html": matched_html(prompt.rendering, prompt.tables),
    }


def _padded(study: Study, number: int) -> str:
    return str(number).zfill(max(2, len(str(len(study.raters)))))
