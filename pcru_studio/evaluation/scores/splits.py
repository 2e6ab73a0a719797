"""Dealing cases into training and test sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from pcru_studio.engine.errors import InputError
from pcru_studio.evaluation.metrics import Mteval

HELD_OUT = 10  # the hold-out method tests on one case in so many
HOLD_OUT_REPEATS = 5  # as in Belz 2008
MOST_FOLDS = 100
MOST_REPEATS = 100
MOST_SEEN = 500  # training cases that are scored, unless by cross-validation


@dataclass(frozen=True)
class Design:
    """How systems are tested. With no `folds`, it is by 9:1 hold-out or on a test corpus."""

    folds: int | None = 5
    repeats: int = 1  # each takes the next seed
    seed: int = 0
    curve: bool = False  # whether to train on parts of each training set too
    mteval: Mteval = "v13a"

    def __post_init__(self) -> None:
        if self.folds is not None and not 2 <= self.folds <= MOST_FOLDS:
            raise InputError(f"The number of folds must be from 2 to {MOST_FOLDS}.")
        if not 1 <= self.repeats <= MOST_REPEATS:
            raise InputError(f"The number of repeats must be from 1 to {MOST_REPEATS}.")

    @property
    def seeds(self) -> range:
        return range(self.seed, self.seed + self.repeats)


FIVE_FOLDS = Design()


@dataclass(frozen=True)
class Split:
    """Cases, by number. The splits of one repeat share a seed, and test no case twice."""

    seed: int
    train: Sequence[int]  # in random order, so that any first part is a fair sample
    test: Sequence[int]
    seen: Sequence[int]  # the training cases that are scored too


def make_splits(design: Design, cases: int, test_cases: int = 0) -> Iterator[Split]:
    """The splits of every repeat. A test corpus's cases are numbered after the others."""
    if not test_cases and cases < (design.folds or 2):
        method = f"{design.folds} folds need" if design.folds else "A hold-out test needs"
        raise InputError(
            f"{method} at least {design.folds or 2} different inputs, and the corpus has {cases}."
            + (" Use fewer folds." if cases > 1 else "")
        )
    for seed in design.seeds:
        order = list(range(cases))
        Random(seed).shuffle(order)
        if test_cases:
            yield Split(seed, order, range(cases, cases + test_cases), order[:MOST_SEEN])
        elif folds := design.folds:
            for fold in range(folds):
                train = [case for at, case in enumerate(order) if at % folds != fold]
                yield Split(seed, train, order[fold::folds], order[(fold + 1) % folds :: folds])
        else:
            size = max(1, round(cases / HELD_OUT))
            yield Split(seed, order[size:], order[:size], order[size : size + MOST_SEEN])
