"""A finished text whose characters know their roles, and its escaping as HTML."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate

import regex

from pcru_studio.engine.corpus.markup_spans import MarkupKind
from .markup_values import entity

# Letters, so that a pattern can find a run of roles.
OWN, VALUE, MARKUP, BLOCK_TAG, MARKER = "o", "v", "m", "b", "l"
CODE, OWN_CODE = "c", "k"  # a value and the rule's text, where Markdown takes no escapes
EMPHASIS, CODE_SPAN, FENCE = "Ee", "Ss", "Ff"  # of the opening mark, and of the closing one

_PAIRS = {"emphasis": EMPHASIS, "code": CODE_SPAN, "fence": FENCE}
_SINGLES = {"block": BLOCK_TAG, "hidden": BLOCK_TAG, "marker": MARKER}
_HTML_MARK = regex.compile(r'[&<>"]')
_ENTITY_NAME = regex.compile(r"#?[A-Za-z0-9]{0,40}")


def role_of(kind: MarkupKind, side: int) -> str:
    return _PAIRS[kind][side < 0] if kind in _PAIRS else _SINGLES.get(kind, MARKUP)


class MarkedCharacters:
    """A text, and a string of the same length with each character's role."""

    def __init__(self, text: str, roles: str) -> None:
        self.text, self.roles = text, roles
        self._moves: list[tuple[list[int], list[int]]] = []

    def replace(self, changes: Mapping[int, str], role: str = "") -> None:
        """Replace characters. What takes their place has their role, unless one is given."""
        if not changes:
            return
        places, text, roles, last = sorted(changes), list[str](), list[str](), 0
        for at in places:
            text += self.text[last:at], changes[at]
            roles += self.roles[last:at], (role or self.roles[at]) * len(changes[at])
            last = at + 1
        self.text, self.roles = "".join(text) + self.text[last:], "".join(roles) + self.roles[last:]
        self._moves.append((places, [0, *accumulate(len(changes[at]) - 1 for at in places)]))

    def moved(self, offsets: Sequence[int]) -> Sequence[int]:
        """Where some offsets of the first text now are."""
        for places, growth in self._moves:
            offsets = [at + growth[bisect_left(places, at)] for at in offsets]
        return offsets


def escape_html(marked: MarkedCharacters) -> None:
    text, roles = marked.text, marked.roles
    places = (found.start() for found in _HTML_MARK.finditer(text))
    unsafe = (at for at in places if roles[at] == VALUE or starts_false_markup(marked, at))
    marked.replace({at: entity(text[at]) for at in unsafe})


def starts_false_markup(marked: MarkedCharacters, at: int) -> bool:
    """Whether a rule's plain `<` or `&` would make a tag or an entity with what follows it."""
    text, roles = marked.text, marked.roles
    if roles[at] != OWN or not (following := text[at + 1 : at + 2]):
        return False
    if text[at] == "<":
        return following in "/!?" or (following.isascii() and following.isalpha())
    if text[at] != "&" or not (name := _ENTITY_NAME.match(text, at + 1)) or not name[0]:
        return False
    return text.startswith(";", name.end()) or VALUE in roles[at : name.end()]
