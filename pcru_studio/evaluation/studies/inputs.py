"""Choosing the inputs of a study."""

from collections.abc import Sequence, Set
from contextlib import suppress

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.systems.registry import System


def rules_used(row: Row, models: Sequence[tuple[System, str]], seed: int) -> set[str]:
    """The rules behind the texts that models give for a row, each in its mode."""
    rules: set[str] = set()
    for model, mode in models:
        with suppress(PcruError):
            choices = model.realise(row, mode, seed).choices
            rules.update(model.grammar.rules[choice.rule].text for choice in choices)
    return rules


def greedy_cover(sets: Sequence[Set[str]], count: int) -> list[int]:
    """The indices of all the sets, the first `count` chosen greedily to cover the most members.

    Each adds the most that is new. Once everything is covered, the covering starts again.
    """
    left, chosen = list(range(len(sets))), list[int]()
    covered: set[str] = set()
    while left and len(chosen) < count:
        if all(sets[at] <= covered for at in left):
            covered = set()
        chosen.append(max(left, key=lambda at: len(sets[at] - covered)))
        left.remove(chosen[-1])
        covered |= sets[chosen[-1]]
    return chosen + left
