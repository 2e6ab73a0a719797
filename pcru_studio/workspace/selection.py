"""What the user has picked: a row, an input, some sentences, and a subject for the inspector."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from pcru_studio.authoring.expectations import AnyExpectation
from pcru_studio.engine.errors import Diagnostic
from pcru_studio.evaluation.scores.figures import ScoredText
from .jobs.generation import Outputs, Override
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

    def changed(self, **parts: Any) -> "Selection":
        """With other fields, and without the overrides and the filter that those outdate."""
        new = replace(self, **parts)
        if (new.row, new.typed) != (self.row, self.typed):
            new = replace(new, overrides=())
        if new.row != self.row:
            new = replace(new, derivation_filter=self.derivation_filter.cleared())
        return new

    def overriding(self, override: Override) -> tuple[Override, ...]:
        """The overrides with one more. Those below it lapse."""
        depth = len(override.place)
        kept = (e for e in self.overrides if (e.mode, e.place[:depth]) != override[:2])
        return *kept, override


def same_choice(subject: ChoiceSubject, old: Outputs, new: Outputs | None) -> ChoiceSubject | None:
    """The choice of the same symbol at the same place, if the new text has one."""
    wanted = [(c.place, c.symbol) for c in old.of(subject.mode).choices[subject.choice :][:1]]
    choices = new.of(subject.mode).choices if new else ()
    same = (at for at, choice in enumerate(choices) if (choice.place, choice.symbol) in wanted)
    return next((replace(subject, choice=at) for at in same), None)
