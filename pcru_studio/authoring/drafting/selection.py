"""Choosing the frames that serve the cases best, within the rule budget. Worth is in words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .cases import Cases, FrameOutcome
from .frames import Frame, PartChoice
from .passage_table import Mask, Numbers, Reals

_MISSING = 10.0  # the cost of a field that is left to a last resort
_FALLING_BACK = 2.0  # and of a text that has more sentences than its kind usually does
_EXACT = 4.0  # the worth of giving the very sentence that the corpus has
_LEAST_GAIN = 0.002  # for each text of the corpus, that a rule must add
_BEST_SHARE = 0.3  # how far training is trusted to choose the best of the frames that apply
_LIST_RULES = 4
_RIVALS = 6
_NO_TIER = 4
_WORST = 1e6


class Leaving(NamedTuple):
    """By case: what comes of leaving a field unsaid."""

    worth: Reals  # -inf if only a last resort can then say it
    is_usual: Mask  # the text goes on as its kind's do


class Chosen(NamedTuple):
    first: Sequence[Frame]
    second: Sequence[Frame]  # for when none of the first applies

    @property
    def all(self) -> list[Frame]:
        return [*self.first, *self.second]


class FramePool:
    """The frames for one kind of sentence. Any that applies may be chosen, so a poor one costs."""

    def __init__(
        self, cases: Cases, outcomes: Sequence[FrameOutcome], leaving: Mapping[str, Leaving]
    ) -> None:
        self._rows, self._weights = cases.rows, cases.weights
        shape = len(outcomes), len(cases.weights)
        applies = np.array([each.applies for each in outcomes], bool).reshape(shape)
        self._worth = np.array([each.worth for each in outcomes]).reshape(shape)
        usual, nothing = applies.copy(), np.zeros(shape[1], bool)
        self._floor = np.full(shape[1], -2 * _MISSING)
        for name, (worth, is_usual) in leaving.items():
            said = np.array([each.said.get(name, nothing) for each in outcomes], bool).reshape(
                shape
            )
            left, cost = cases.wanted[name] & ~said, np.maximum(worth, -_MISSING)
            self._worth += left * cost
            self._floor += cases.wanted[name] * np.minimum(cost, 0)
            usual &= ~left | is_usual
        self._floor = np.minimum(
            self._floor, np.where(applies, self._worth, 0).min(0, initial=0) - _MISSING
        )
        exact = np.array([each.exact for each in outcomes], bool).reshape(shape)
        share = exact.sum(1) / np.maximum(applies.sum(1), 1)
        self._exact = exact * np.minimum(share / cases.regular_share, 1)[:, None] ** 2
        # A frame that is never among the best for any case is not worth weighing again and again.
        standing = np.where(applies, self._worth + _MISSING * usual, -np.inf)
        bar = np.sort(standing, 0)[-_RIVALS:][:1]
        kept = np.flatnonzero((applies & (standing >= bar)).any(1) | (self._exact > 0.1).any(1))
        self.frames = [outcomes[at].frame for at in kept.tolist()]
        self._worth, self._exact = self._worth[kept], self._exact[kept]
        self._tier = np.where(usual, 0, np.where(applies, 2, _NO_TIER))[kept]
        self._ranks: dict[int, int] = {}  # by frame: 0 for a first choice, and 1 for a second
        self._dropped: list[int] = []
        self._update()

    @property
    def chosen(self) -> "Chosen":
        first, second = (
            [self.frames[at] for at, own in self._ranks.items() if own == rank] for rank in (0, 1)
        )
        return Chosen(first, second) if first else Chosen(second, [])

    def unusual_rows(self) -> list[int]:
        """The passages for which no frame that is taken leads to a text of the usual kind."""
        found: list[int] = self._rows[self._state().tier > 1].tolist()
        return found

    def take(self, at: int) -> None:
        """Add a frame, give each the rank that suits it best, and drop any that is now idle."""
        self._ranks[at] = int(self._by_rank[:, at].argmax())
        now = self._total()
        for each in self._ranks:
            self._ranks[each] ^= 1
            if (then := self._total()) > now + _LEAST_GAIN * (self._ranks[each] or -0.5):
                now = then
            else:
                self._ranks[each] ^= 1
        for each in [each for each in self._ranks if each != at]:
            rank = self._ranks.pop(each)
            if (then := self._total()) > now - _LEAST_GAIN / 2:
                now = then
                self._dropped.append(each)
            else:
                self._ranks[each] = rank
        self._update()

    def _state(self) -> "_Tiers":
        """What the frames that are taken come to, in the first tier that has any for each case."""
        taken, ranks = list(self._ranks), np.array(list(self._ranks.values()), int)[:, None]
        tiers = self._tier[taken] + ranks
        first = np.minimum(tiers.min(0, initial=_NO_TIER), _NO_TIER)
        used, worth = (tiers == first) & (tiers < _NO_TIER), self._worth[taken]
        best = np.where(used, worth, -_WORST).max(0, initial=-_WORST)
        exact = (used * self._exact[taken]).max(0, initial=0)
        return _Tiers(first, used.sum(0), (used * worth).sum(0), best, exact)

    def _total(self) -> float:
        return float(self._value(self._state()) @ self._weights)

    def _update(self) -> None:
        now, gains = self._state(), []
        before = self._value(now)
        for rank in 0, 1:
            tier = self._tier + rank
            shares = tier == now.tier
            then = _Tiers(
                tier,
                1 + shares * now.size,
                self._worth + shares * now.total,
                np.where(shares, np.maximum(self._worth, now.best), self._worth),
                np.maximum(self._exact, shares * now.exact),
            )
            changes = (self._value(then) - before) * ((tier <= now.tier) & (tier < _NO_TIER))
            gains.append(changes @ self._weights - _LEAST_GAIN * rank / 2)
        self._by_rank = np.array(gains)
        self.gains = self._by_rank.max(0)
        self.gains[[*self._ranks, *self._dropped]] = 0

    def _value(self, own: "_Tiers") -> Reals:
        # Where the corpus's own sentence is derived, training learns when to choose it.
        trust = _BEST_SHARE + (1 - _BEST_SHARE) * own.exact
        mean = own.total / np.maximum(own.size, 1)
        value = (
            mean + trust * (own.best - mean) + _EXACT * own.exact - _FALLING_BACK * (own.tier > 1)
        )
        return np.where(own.tier < _NO_TIER, value, self._floor)


class _Tiers(NamedTuple):
    """By case. A frame in a later tier is used only where there is none in an earlier one."""

    tier: Numbers  # the rank, and 2 more if the text is not of the usual kind
    size: Numbers
    total: Reals
    best: Reals
    exact: Reals


def choose(pools: Sequence[FramePool], budget: int, taken: Sequence[Frame] = ()) -> int:
    """Take frames by their gain for each new rule, and give the number of rules that they need.

    The parts of the frames that were `taken` before cost nothing.
    """
    while True:
        known, spent = {choice for frame in taken for choice in frame.choices}, 0
        for frame in (frame for pool in pools for frame in pool.chosen.all):
            spent += _new_rules(frame, known)
            known.update(frame.choices)
        best, most = None, _LEAST_GAIN
        for pool in pools:
            for at in np.argsort(-pool.gains, kind="stable").tolist():
                if pool.gains[at] <= most:
                    break
                cost = _new_rules(pool.frames[at], known)
                # Parts that are new now may serve later frames too.
                if (gain := pool.gains[at] / cost**0.6) > most and spent + cost <= budget:
                    best, most = (pool, at), gain
        if best is None:
            return spent
        best[0].take(best[1])


def _new_rules(frame: Frame, known: set[PartChoice]) -> int:
    new = set(frame.choices) - known
    return 1 + sum(len(c.parts) + c.optional + _LIST_RULES * bool(c.conjunction) for c in new)
