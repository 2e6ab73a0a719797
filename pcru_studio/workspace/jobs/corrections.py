"""Working out a correction, and what it does to every text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pcru_studio.authoring.corrections.chosen_words import never_say, only_when, prefer
from pcru_studio.authoring.corrections.correction import CorrectedText, Correction
from pcru_studio.authoring.corrections.effect import Effect
from pcru_studio.authoring.corrections.retyping import retype
from pcru_studio.authoring.corrections.row_data import RowData
from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.authoring.proofreading.patterns import Proofreading
from pcru_studio.authoring.proofreading.wording import TextWording
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import Fix, InputError, PcruError
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.progress import Progress, Stages
from pcru_studio.project.project_file import ModelEntry
from . import training
from .checking import files_of, load
from .corpora import CorpusTable
from .outputs import TextWriter, proofread_part
from .steps import Stretch
from .treebanking import MOST_KEPT_ROWS, Coverage, Kept, treebanker

CorrectionKind = Literal["retype", "never", "when", "prefer"]


@dataclass(frozen=True, eq=False)
class ChosenWords:
    """Some characters of a text that is on show."""

    row: Row
    mode: str
    seed: int
    text: str
    stretch: Stretch


class CorrectionProposal(NamedTuple):
    stretch: Stretch  # for retyping, the whole sentences
    conditions: Sequence[str]
    corrections: Sequence[Correction] = ()
    problem: str = ""


class Learning(NamedTuple):
    """What a model is trained from."""

    table: CorpusTable
    coverage: Coverage
    settings: ModelEntry
    reusable: bytes | None


def propose(
    writer: TextWriter,
    chosen: ChosenWords,
    kind: CorrectionKind,
    sentence: str | None,
    condition: str,
) -> CorrectionProposal:
    """The `sentence` is None until it has been retyped."""
    text = CorrectedText(writer.model, chosen.row, writer.mode, writer.seed)
    if text.text != chosen.text:
        raise InputError("The rules no longer give this text. Close this, and choose it again.")
    start, end = chosen.stretch
    if kind == "retype":
        wording = TextWording(text.derivation)
        touched = [
            s for s in map(wording.stretch, wording.sentences) if s[0] < end and start < s[1]
        ]
        start, end = (touched[0][0], touched[-1][1]) if touched else (start, end)
    holders = [text.derivation.holders[at] for at in text.words_in(start, end)]
    found = CorrectionProposal(
        (start, end), RowData(text.derivation, holders[0]).conditions() if holders else ()
    )
    made: list[Correction] = []
    try:
        if kind in ("never", "prefer"):
            made = (never_say if kind == "never" else prefer)(text, start, end)
        elif kind == "when" and condition:
            made = only_when(text, start, end, condition)
        elif kind == "retype" and sentence is not None:
            made = retype(text, start, end, sentence, condition)
    except PcruError as error:
        return found._replace(problem=str(error))
    return found._replace(corrections=made)


def effect(
    writer: TextWriter,
    fix: Fix,
    learning: Learning | None,
    data: CorpusTable | Row,
    before: Proofreading | None,
    progress: Progress,
) -> Effect:
    """The texts as they will be once the edited grammar has been trained again."""
    old, stages = load(writer.files), Stages(progress, 4)
    grammar = load_sources({**old.files, **apply_fix(old.sources, fix)}).require()
    edited = writer._replace(files=files_of(grammar))
    if learning:
        table, coverage, settings, reusable = learning
        keeper = Kept.of(table, settings).keeper(treebanker(edited.files), coverage.raw)
        corpus = table.corpus()
        summaries = keeper.refresh(old, corpus.rows, coverage.summaries(), stages.next())
        trained = training.train_on(grammar, corpus, summaries, settings, stages.next(), reusable)
        edited = edited._replace(file=trained.file)
    kept: list[bytes] | None = [] if isinstance(data, Row) or len(data) <= MOST_KEPT_ROWS else None
    before = before or proofread_part(writer, data, 0, kept, [], stages.next())
    after = proofread_part(edited, data, 0, before.kept or None, [], stages.next())
    return Effect.between(before, after)
