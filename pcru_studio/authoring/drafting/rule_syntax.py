"""A draft's words and conditions, as rules spell them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import regex

from pcru_studio.engine.grammar.values import escape
from .conditions import Condition
from .data_fields import DataField
from .words import CLOSING, END, GLUE, Slot

_BARE = regex.compile(r"[\p{Ll}\p{Lo}\p{M}\p{N}][\p{Ll}\p{Lo}\p{M}\p{N}'/&.-]*|[.,;:!?]")
_SELF_SPACING = frozenset('()[]"“”„«»¿¡')


NOTHING = ('""',)


class RuleLine(NamedTuple):
    """Rules with one left side, after their comments."""

    left: str
    rights: tuple[str, ...]
    comments: tuple[str, ...] = ()
    opens_group: bool = False  # an empty line stands before it


class RelationName(str):
    """A nonterminal among words."""


def right_side(words: Sequence[str]) -> str:
    """Words that are glued together make one string, so that it reads as it prints."""
    groups: list[list[str]] = []
    for word in (word for word in words if word != END):
        last = groups[-1][-1] if groups else " "
        is_glued = last.endswith(GLUE) or word.startswith(GLUE)
        if (
            groups
            and is_glued
            and not isinstance(last, RelationName)
            and not isinstance(word, RelationName)
        ):
            groups[-1].append(word)
        else:
            groups.append([word])
    return " ".join(map(_terminal, groups)) or '""'


def _terminal(group: Sequence[str]) -> str:
    if len(group) == 1 and (isinstance(group[0], Slot | RelationName) or _BARE.fullmatch(group[0])):
        return group[0]
    text = "".join(w if isinstance(w, Slot) else escape(w.strip(GLUE)) for w in group)
    first, last = group[0], group[-1]
    # A mark of its own would be spaced by its kind, as a hyphen is, and not as the corpus has it.
    left, right = (
        "\\b" if edge == GLUE else " " if _is_loose_mark(word, edge) else ""
        for word, edge in ((first, first[0]), (last, last[-1]))
    )
    if len(group) > 1 and first[0] != GLUE and not first.startswith(("-", "/", "%")):
        left = ""
    if len(group) > 1 and last[-1] != GLUE and not last.endswith(("-", "/")):
        right = ""
    return f'"{left}{text}{right}"' if text else '"\\b"'


def _is_loose_mark(word: str, edge: str) -> bool:
    is_mark = not isinstance(word, Slot) and len(word.strip(GLUE)) == 1 and not edge.isalnum()
    return is_mark and edge not in _SELF_SPACING and edge not in CLOSING


def left_side(
    relation: str,
    says: Sequence[Condition],
    when: Iterable[Condition],
    fields: Mapping[str, DataField],
) -> str:
    # What is no simple comparison cannot follow `says`, and follows `when`.
    long = [c for c in says if c.test or (len(c.values) > 1 and fields[c.field].is_list)]
    said = [fields[c.field].syntax if c in long or not c.values else c.text(fields) for c in says]
    tests = [*long, *when]
    return "".join(
        [
            relation,
            f" says {', '.join(said)}" if said else "",
            f" when {' and '.join(each.text(fields) for each in tests)}" if tests else "",
        ]
    )
