"""Ruling goals out by the words that a text has, which is much quicker than parsing."""

from collections.abc import Container, Sequence

from .goal_table import Goals
from .goals import Goal


def tokens_of(table: Goals, goals: Sequence[Goal]) -> set[str]:
    """Every token that the rules of some goals hold."""
    rights = (instance.right for goal in goals for instance in table.instances(goal))
    return {part for right in rights for part in right if isinstance(part, str)}


def possible(table: Goals, goals: Sequence[Goal], keys: Container[str]) -> list[Goal]:
    """Those of some goals that may take tokens among `keys`. They include all below them."""
    ways: list[tuple[Goal, list[Goal], bool]] = []  # each with whether it has a token of its own
    for goal in reversed(goals):
        for instance in table.instances(goal):
            for part in instance.right:
                if isinstance(part, str) and part not in keys:
                    break
            else:
                children = instance.children()
                ways.append((goal, children, len(children) < len(instance.right)))
    found, worded, size = set[Goal](), set[Goal](), -1
    while size < (size := len(found) + len(worded)):
        for goal, children, has_token in ways:
            if goal not in worded and found.issuperset(children):
                found.add(goal)
                if has_token or not worded.isdisjoint(children):
                    worded.add(goal)
    return [goal for goal in goals if goal in worded]
