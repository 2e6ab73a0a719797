"""What the user has picked: a row, an input, some sentences, and a subject for the inspector."""

from collections.abc import Collection
from dataclasses import dataclass

from pcru_studio.authoring.expectations import AnyExpectation
from pcru_studio.engine.errors import Diagnostic
from pcru_studio.evaluation.scores.figures import ScoredText
from .jobs.generation import Override
from .jobs.scores import Scored
from .jobs.sentences import UNFILTERED, DerivationFilter


@dataclass(frozen=True)
class RuleSubject:
    rule: str  # its canonical text, which outlasts edits elsewhere in the file


@dataclass(frozen=True)
class ProblemSubject:
    problem: Diagnostic


@dataclass(frozen=True)
class SentenceSubject:
    """The selected row."""


@dataclass(frozen=True)
class NodeSubject:
    node: int  # its number in the tree on show


@dataclass(frozen=True)
class ChoiceSubject:
    mode: str
    choice: int  # its number in that mode's output


@dataclass(frozen=True)
class LengthsSubject:
    mode: str  # or `HUMAN`


@dataclass(frozen=True)
class TextSubject:
    """A held-out text."""

    scored: Scored
    system: str
    marked: ScoredText


@dataclass(frozen=True)
class ExpectationSubject:
    expectation: AnyExpectation


Subject = (
    RuleSubject
    | ProblemSubject
    | SentenceSubject
    | NodeSubject
    | ChoiceSubject
    | LengthsSubject
    | TextSubject
    | ExpectationSubject
)
# These are picked only to be explained. A rule, a row or a problem is also picked in passing.
QUESTIONS = (NodeSubject, ChoiceSubject, LengthsSubject, TextSubject, ExpectationSubject)


@dataclass(frozen=True)
class RuleSentences:
    """The rows that use a rule, as the grammar changes."""

    rule: str


@dataclass(frozen=True)
class ListedSentences:
    title: str
    rows: Collection[int]


Sentences = RuleSentences | ListedSentences


@dataclass(frozen=True)
class Selection:
    row: int = 0
    rank: int = 0  # which of the row's derivations is drawn
    typed: str | None = None  # an input to generate from, in place of the row's
    as_form: bool = False  # the typed input is in rule syntax, whatever the grammar's reader
    seed: int = 0
    consensus: bool = False  # whether to generate in the consensus mode too
    overrides: tuple[Override, ...] = ()  # of the choices for this input
    derivation_filter: DerivationFilter = UNFILTERED  # of this row's derivations
    sentences: Sentences | None = None  # what the corpus table is narrowed to
    subject: Subject | None = None
