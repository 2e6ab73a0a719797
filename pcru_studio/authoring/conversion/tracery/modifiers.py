"""Tracery's English modifiers. They follow its spelling rules, even where English does not.

A symbol's text comes in pieces, from several rules. So a modifier reads a piece at a time, and its
state holds what it must know of the earlier ones.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

ModifierState = str | None
"""What a modifier has read, at first "". None means that the rest of the text stays."""

NOT_BUILT_IN = ("lowercase", "uppercase")  # programs that use Tracery often add these
IDEMPOTENT = ("capitalize", "capitalizeAll", *NOT_BUILT_IN)

_VOWELS = tuple("aeiouAEIOU")
_SIBILANTS = ("s", "h", "x")


class Modifier(NamedTuple):
    read: Callable[[str, str], tuple[str, ModifierState]]  # (state, piece) to (new text, state)
    finish: Callable[[str], str] = lambda state: ""  # what is left to write after the last piece
    backwards: bool = False

    def step(self, state: ModifierState, piece: str) -> tuple[str, ModifierState]:
        return (piece, None) if state is None else self.read(state, piece)

    def apply(self, text: str) -> str:
        text, state = self.step("", text)
        rest = "" if state is None else self.finish(state)
        return rest + text if self.backwards else text + rest


def _plural(text: str) -> str:
    return text + "es" if text.endswith(_SIBILANTS) else _y_to_ie(text) + "s"


def _past(text: str) -> str:
    return _y_to_ie(text) + ("d" if text.endswith(("e", "y")) else "ed")


def _y_to_ie(text: str) -> str:
    return text[:-1] + "ie" if text.endswith("y") and text[-2:-1] not in _VOWELS else text


def _ending(inflect: Callable[[str], str]) -> Modifier:
    def read(held: str, piece: str) -> tuple[str, ModifierState]:
        text = piece + held
        return ("", text) if text in ("", "y") else (inflect(text), None)

    return Modifier(read, inflect, backwards=True)


def _with_article(text: str) -> str:
    like_unit = text[:1] in ("u", "U") and text[2:3] in ("i", "I")
    return ("an " if text.startswith(_VOWELS) and not like_unit else "a ") + text


def _article(held: str, piece: str) -> tuple[str, ModifierState]:
    text = held + piece
    undecided = len(text) < 3 and text[:1] in ("", "u", "U")
    return ("", text) if undecided else (_with_article(text), None)


def _capital(state: str, piece: str) -> tuple[str, ModifierState]:
    return piece[:1].upper() + piece[1:], None if piece else state


def _capitals(state: str, piece: str) -> tuple[str, ModifierState]:
    """Capitalise each word. Tracery's letters are A to Z and digits; the state is "X" in a word."""
    text = re.sub(r"(?<![A-Za-z0-9])[a-z]", lambda first: first[0].upper(), state + piece)
    return text[len(state) :], "X" if text[-1:].isascii() and text[-1:].isalnum() else ""


def _first_plural(state: str, piece: str) -> tuple[str, ModifierState]:
    """Make the first word plural.

    The state is a written letter that stands for its class, then a y that is not yet written.
    """
    written = len(state[:1])
    word, space, rest = (state + piece).partition(" ")
    if space:
        return (_plural(word) + space + rest)[written:], None
    stem = word.removesuffix("y")
    last = "a" if stem.endswith(_VOWELS) else "s" if stem.endswith(_SIBILANTS) else "t"
    return stem[written:], last + word[len(stem) :]


def _replace(old: str, new: str, held: str, piece: str) -> tuple[str, ModifierState]:
    """Replace in a piece, holding back an end that the next piece could make into a match."""
    *before, rest = (held + piece).split(old)
    cut = next(at for at in range(len(rest) + 1) if old.startswith(rest[at:]))
    return new.join([*before, rest[:cut]]), rest[cut:]


_MODIFIERS = {
    "a": Modifier(_article, _with_article),
    "capitalize": Modifier(_capital),
    "capitalizeAll": Modifier(_capitals),
    "ed": _ending(_past),
    # Tracery writes a space after the first word, even if it is the only one.
    "firstS": Modifier(_first_plural, lambda state: _first_plural(state, " ")[0]),
    "lowercase": Modifier(lambda state, piece: (piece.lower(), state)),
    "s": _ending(_plural),
    "uppercase": Modifier(lambda state, piece: (piece.upper(), state)),
}


def modifier(written: str) -> Modifier | None:
    """The named modifier. None if a program must supply it, or it has JavaScript's `$` codes."""
    if found := re.fullmatch(r"replace\(([^,)]+),([^,)$]*)\)", written):
        return Modifier(partial(_replace, found[1], found[2]), lambda held: held)
    return _MODIFIERS.get(written)
