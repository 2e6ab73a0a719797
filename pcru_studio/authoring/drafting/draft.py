"""From a corpus of data and texts to a grammar."""

from dataclasses import dataclass
from pathlib import Path

from pcru_studio.authoring.editing.formatting import format_text
from pcru_studio.engine.corpus.rows import Corpus
from pcru_studio.engine.garbage_collection import uncollected
from pcru_studio.engine.progress import Progress, Stages, no_progress
from .analysis import analyse
from .choices import DEFAULTS, Choices, DraftError
from .fields import DraftField, describe_fields
from .plan import make_plan
from .sentences import read_sentences
from .spans import tidied
from .writer import Writer


@dataclass(frozen=True)
class Draft:
    text: str
    reader: str
    rows: int  # how many it was drafted from
    rules: int
    frames: int
    fields: tuple[DraftField, ...]
    notes: tuple[str, ...]


@uncollected()
def draft_grammar(
    corpus: Corpus, choices: Choices = DEFAULTS, progress: Progress = no_progress
) -> Draft:
    """Draft a grammar. The same corpus and choices always give the same text."""
    stages = Stages(progress, 3)
    analysis = analyse(corpus, choices, stages.next())
    segments = tidied(analysis)
    fields = describe_fields(analysis, segments)
    framed = read_sentences(analysis, segments, fields, stages.next())
    if not any(sentence.mentions for sentence in framed.sentences):
        raise DraftError(
            f"{corpus.name}: no sentence could be matched with its data. Each says a field twice, "
            "or holds a value that its row lacks. Check the columns, or add more rows."
        )
    plan = make_plan(analysis, framed, lambda plan: Writer(plan).rules, stages.next())
    writer, examples = Writer(plan), analysis.examples
    notes = list(examples.notes)
    if writer.rules > choices.rules:
        notes.append(
            f"A text for every input takes {writer.rules:,} rules, which is over the budget of "
            f"{choices.rules:,}."
        )
    return Draft(
        format_text(writer.text(Path(corpus.name).name)),
        examples.reader,
        len(examples.rows),
        writer.rules,
        sum(map(len, plan.patterns.values())),
        tuple(fields.values()),
        tuple(notes),
    )
