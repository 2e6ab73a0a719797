"""The jobs behind the Outputs page."""

import pickle
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pcru_studio.authoring.proofreading.patterns import Proofreading, proofread
from pcru_studio.authoring.proofreading.reading import KeepingReader, KeptTexts
from pcru_studio.authoring.proofreading.wording import TextWording
from pcru_studio.engine.corpus.markup import markup_of
from pcru_studio.engine.corpus.output_file import saving_texts
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.progress import Progress
from pcru_studio.evaluation.presentation.blind_texts import SourceText
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.input_form import NONE
from pcru_studio.evaluation.presentation.rendering import Rendering
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.project.shipping import rule_model
from .checking import GrammarFiles, load
from .corpora import CorpusTable
from .generation import generator
from .steps import Stretch
from .training import ModelFile
from .treebanking import MOST_KEPT_ROWS, Coverage, part_bounds


class TextWriter(NamedTuple):
    """All that decides a row's text."""

    files: GrammarFiles
    file: ModelFile | None
    mode: str
    seed: int

    @property
    def model(self) -> Model:
        return rule_model(generator(self.files, self.file))


@dataclass(frozen=True, eq=False)
class OpenedText:
    """One row's text, with what is needed to read it closely."""

    row: Row
    facts: Sequence[tuple[str, str]]  # the name and the value of each cell that is filled in
    text: str = ""
    problem: str = ""
    rendering: Rendering | None = None
    words: Sequence[Stretch] = ()
    rules: Sequence[str] = ()  # that holds each word
    sentences: Sequence[tuple[Stretch, str]] = ()  # each with its pattern


def split(
    writer: TextWriter,
    table: CorpusTable,
    processes: int,
    last: Proofreading | None,
    coverage: Coverage | None,
) -> list[tuple[TextWriter, CorpusTable, int, list[bytes] | None, list[bytes]]]:
    """The arguments of each `proofread_part`. `coverage` is that of these rules and rows."""
    cuts, keeps = part_bounds(len(table), processes), len(table) <= MOST_KEPT_ROWS
    return [
        (
            *(writer, table.part(start, stop), start),
            (last.kept[at : at + 1] if last else []) if keeps else None,
            coverage.pickled[at : at + 1] if coverage and keeps else [],
        )
        for at, (start, stop) in enumerate(cuts)
    ]


def proofread_part(
    writer: TextWriter,
    table: CorpusTable | Row,
    first: int,
    kept: list[bytes] | None,
    summaries: list[bytes],
    progress: Progress,
) -> Proofreading:
    """With `kept` None, nothing is kept for the next time."""
    rows = [table] if isinstance(table, Row) else table.corpus().rows
    if kept is None or writer.mode != "greedy":
        return proofread(writer.model, rows, writer.mode, writer.seed, progress, first)
    rules = (summary.rules for part in summaries for summary in pickle.loads(part))
    reader = KeepingReader(writer.model, dict(enumerate(rules, first)), _earlier(kept))
    found = proofread(writer.model, rows, progress=progress, first=first, reader=reader)
    found.kept.append(pickle.dumps((writer.files, reader.kept)))
    return found


def _earlier(kept: Sequence[bytes]) -> tuple[Grammar, KeptTexts] | None:
    if not kept:
        return None
    (files, whole), *others = map(pickle.loads, kept)
    for _, part in others:
        whole.by_input |= part.by_input
    return load(files), whole


def texts_of(writer: TextWriter, rows: Mapping[int, Row], progress: Progress) -> dict[int, str]:
    found = proofread(writer.model, list(rows.values()), writer.mode, writer.seed, progress)
    return dict(zip(rows, found.texts, strict=True))


def open_text(writer: TextWriter, row: Row, labels: dict[str, str]) -> OpenedText:
    grammar = load(writer.files)
    facts = [("Input", row.shown_input)]
    with suppress(PcruError):
        form = FormBuilder(grammar, [row], labels).of(row)
        cells = ((form.name(c), form.question(c).shown(form.value(c))) for c in form.cells())
        facts = [(name, value) for name, value in cells if value not in ("", NONE)]
    try:
        wording = TextWording(writer.model.derive(row, writer.mode, writer.seed))
    except PcruError as error:
        return OpenedText(row, facts, problem=str(error))
    placed = zip(wording.spans, wording.derivation.holders, strict=True)
    held = [(span, step.compiled.index) for span, step in placed if step.compiled.index >= 0]
    return OpenedText(
        row,
        facts,
        wording.text,
        rendering=SourceText(wording.text, markup_of(grammar.output)).rendering,
        words=[span for span, _ in held],
        rules=[grammar.rules[index].text for _, index in held],
        sentences=[(wording.stretch(each), each.pattern) for each in wording.sentences],
    )


def export(
    path: Path,
    writer: TextWriter,
    entry: CorpusEntry,
    table: CorpusTable,
    found: Proofreading,
    rows: Sequence[int],
    progress: Progress,
) -> None:
    markup = markup_of(load(writer.files).output)
    with saving_texts(path, [writer.mode], markup, entry.path, entry.mapping) as file:
        for done, row in enumerate(sorted(rows)):
            progress(done, len(rows))
            file.add(table.row(row), {writer.mode: found.texts[row]}, found.problems.get(row, ""))
