"""A rating study: what is rated, who is shown what, and the answers so far."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from pcru_studio.engine.errors import InputError
from pcru_studio.evaluation.presentation.data_table import DataTable
from pcru_studio.evaluation.presentation.rendering import Rendering, render

HUMAN = "human"
SCALE = range(1, 8)
LONGEST_COMMENT = 2_000


@dataclass(frozen=True)
class Criterion:
    name: str
    question: str
    worst: str = "very bad"  # what a rating of 1 means
    best: str = "excellent"


CRITERIA = (
    Criterion(
        "Clarity", "How easy is the text to understand?", "completely unclear", "completely clear"
    ),
    Criterion("Readability", "How fluently does the text read?", "very badly", "excellently"),
)
TITLE = "Rating short texts"
INSTRUCTIONS = (
    "You will read some short texts, one at a time. Please judge each one by itself, and go by "
    "your first impression. There are no right or wrong answers."
)


def parse_criterion(typed: str) -> Criterion:
    """Read a default criterion's name, or `NAME|QUESTION`, perhaps with `|WORST|BEST`."""
    parts = [part.strip() for part in typed.split("|")]
    defaults = {each.name.casefold(): each for each in CRITERIA}
    if typed.strip().casefold() in defaults:
        return defaults[typed.strip().casefold()]
    if len(parts) not in (2, 4) or not all(parts):
        raise InputError(f"{typed!r} is not like 'Accuracy|Is it true?|wholly wrong|wholly right'.")
    return Criterion(*parts)


@dataclass(frozen=True)
class RatedSystem:
    name: str
    kind: str = HUMAN  # or one of the registry's
    mode: str = ""
    model: str = ""  # the SHA-256 of its model file


@dataclass(frozen=True)
class StudyItem:
    """An input, with a text from each system in the study's order."""

    input: str
    texts: tuple[str, ...]
    references: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()  # the input in plain words, if raters are to see it
    documents: tuple[str, ...] = ()  # the texts as HTML, if raters see them rendered
    tables: tuple[DataTable, ...] = ()  # the facts as a page shows them; older studies have none

    def prompt(self, system: int) -> "Prompt":
        document = self.documents[system] if self.documents else ""
        return Prompt(self.texts[system], self.facts, document, self.tables)


@dataclass(frozen=True)
class Prompt:
    """All that a rater is shown at one step."""

    text: str
    facts: tuple[str, ...] = ()
    document: str = ""  # the text as HTML, if it is shown rendered
    tables: tuple[DataTable, ...] = ()

    @property
    def rendering(self) -> Rendering:
        """It is made safe again, since a study file may come from anyone."""
        return render(self.document, "html") if self.document else render(self.text, "")


@dataclass(frozen=True)
class RatingTrial:
    item: int
    system: int


@dataclass(frozen=True)
class Answer:
    trial: int  # its place in the rater's own order, from 1
    ratings: tuple[int, ...]  # one for each criterion
    comment: str = ""
    edits: tuple[str, ...] = ()  # the ids of the changes that led to it, in any order


@dataclass(frozen=True)
class Rater:
    trials: tuple[RatingTrial, ...]
    answers: tuple[Answer, ...] = ()
    comment: str = ""  # on the whole study
    comment_edits: tuple[str, ...] = ()

    @property
    def finished(self) -> bool:
        return len(self.answers) == len(self.trials)

    @property
    def status(self) -> str:
        if self.finished:
            return "finished"
        return f"{len(self.answers)} of {len(self.trials)} rated" if self.answers else "waiting"


class Judgement(NamedTuple):
    """An answer, with what it was about."""

    rater: int
    answer: Answer
    input: str
    system: str
    text: str


@dataclass(frozen=True)
class Study:
    """A study. Its raters are numbered from 1."""

    id: str  # ties files of ratings to the study, and says nothing about it
    title: str
    instructions: str
    criteria: tuple[Criterion, ...]
    systems: tuple[RatedSystem, ...]
    items: tuple[StudyItem, ...]
    practice: tuple[Prompt, ...]
    raters: tuple[Rater, ...]
    seed: int = 0
    held_out: bool = False  # no model was trained on the inputs
    synthetic: bool = False  # of the corpus

    @property
    def numbers(self) -> range:
        return range(1, len(self.raters) + 1)

    @property
    def rating_count(self) -> int:
        return sum(len(rater.answers) for rater in self.raters) * len(self.criteria)

    def rater(self, number: int) -> Rater:
        return self.raters[number - 1]

    def rated_as(self, model: str) -> list[str]:
        """The systems whose texts came from the model with this hash."""
        return [system.name for system in self.systems if system.model == model]

    def prompts(self, number: int) -> list[Prompt]:
        return [self.items[trial.item].prompt(trial.system) for trial in self.rater(number).trials]

    def with_rater(self, number: int, rater: Rater) -> "Study":
        raters = list(self.raters)
        in_order = tuple(sorted(rater.answers, key=lambda answer: answer.trial))
        raters[number - 1] = replace(rater, answers=in_order)
        return replace(self, raters=tuple(raters))

    def judgements(self) -> Iterator[Judgement]:
        for number, rater in enumerate(self.raters, 1):
            for answer in rater.answers:
                trial = rater.trials[answer.trial - 1]
                item, system = self.items[trial.item], self.systems[trial.system]
                yield Judgement(number, answer, item.input, system.name, item.texts[trial.system])

    def fault_in(self, number: int, answers: tuple[Answer, ...]) -> str:
        """Why these cannot be a rater's answers, or "" if they can."""
        unanswered = set(range(1, len(self.rater(number).trials) + 1))
        for answer in answers:
            if answer.trial not in unanswered:
                return f"text {answer.trial} is rated twice, or is not one of the rater's"
            unanswered.remove(answer.trial)
            if len(answer.ratings) != len(self.criteria) or set(answer.ratings) - set(SCALE):
                return f"text {answer.trial} lacks a rating from 1 to 7 for each criterion"
        return ""
