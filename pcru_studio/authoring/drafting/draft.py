"""From a corpus of data and texts to a grammar."""

from dataclasses import dataclass
from pathlib import Path

from pcru_studio.engine.corpus.rows import Corpus
from pcru_studio.engine.garbage_collection import uncollected
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.wording import counted
from .analysis import analyse, resolved
from .choices import DEFAULTS, Choices, DraftError
from .data_fields import data_fields
from .examples import has_texts, read_examples
from .field_report import DraftField, field_report
from .plan import make_plan
from .review import review_notes
from .samples import Sample, sample_rows, try_rows
from .starter import NOTE, starter_text
from .style import style_of
from .writer import Writer


@dataclass(frozen=True)
class Draft:
    text: str
    reader: str
    rows: int  # how many it was drafted from
    rules: int
    fields: tuple[DraftField, ...]
    samples: tuple[Sample, ...]
    notes: tuple[str, ...]  # on the reading of the corpus, and on the budget
    to_review: tuple[str, ...]  # what it could not learn. The grammar has these as warnings
    is_starter: bool = False


@uncollected()
def draft_grammar(
    corpus: Corpus, choices: Choices = DEFAULTS, progress: Progress = no_progress
) -> Draft:
    """Draft a grammar. The same corpus and choices always give the same text."""
    if not has_texts(corpus):
        return _starter(corpus, choices, progress)
    stages, source = Stages(progress, 2), Path(corpus.name).name
    analysis = analyse(corpus, choices, stages.next())
    plan = make_plan(analysis, lambda plan: Writer(plan, with_examples=False).rules, stages.next())
    writer, examples = Writer(plan), analysis.examples
    samples = try_rows(writer.text(source), sample_rows(examples, plan.hard_rows))
    needed = {
        name: f"Some rows, such as line {sample.row.line}, get this last resort for "
        f"{writer.labels[name]}. Reword it, or add a sentence that says it."
        for sample in reversed(samples)
        for name, field in analysis.fields.items()
        if field.syntax in sample.last_resorts
    }
    to_review = list(review_notes(plan, writer.labels))
    if failed := [sample for sample in samples if not sample.has_text]:
        to_review.append(
            f"Some rows get no text, such as line {failed[0].row.line}: {failed[0].text}"
        )
    notes = list(examples.notes)
    if writer.rules > choices.rules:
        notes.append(
            f"A text for every input takes {counted(writer.rules, 'rule')}, which is over the "
            f"budget of {choices.rules:,}."
        )
    return Draft(
        writer.text(source, to_review, needed),
        examples.reader.name,
        len(examples.rows),
        writer.rules,
        tuple(field_report(plan, writer.labels)),
        tuple(samples),
        tuple(notes),
        (*to_review, *(needed[name] for name in plan.order if name in needed)),
    )


def _starter(corpus: Corpus, choices: Choices, progress: Progress) -> Draft:
    examples, style = read_examples(corpus, choices.reader, choices.seed, progress), style_of(())
    fields = data_fields(examples, style.language)
    uses = resolved(choices, fields, style).uses
    said = {n: f for n, f in fields.items() if uses.get(n) != "ignored" and not f.is_nested}
    if not said:
        raise DraftError(
            f"{corpus.name}: there are no texts, and no field to write a sentence for."
        )
    text, rules = starter_text(Path(corpus.name).name, examples, said, style)
    report = (
        DraftField(
            name, field.label, "required" if name in said else "ignored", field.values.total()
        )
        for name, field in fields.items()
    )
    samples = tuple(try_rows(text, sample_rows(examples)))
    reader, rows = examples.reader.name, len(examples.rows)
    return Draft(text, reader, rows, rules, tuple(report), samples, examples.notes, (NOTE,), True)
