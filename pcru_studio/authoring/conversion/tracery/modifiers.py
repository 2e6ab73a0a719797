"""Tracery's English modifiers. They follow its spelling rules, even where English does not."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

Reach = Literal["first", "last", "all"]


class Modifier(NamedTuple):
    reach: Reach  # the words that it can change
    apply: Callable[[str], str]


def _plural(text: str) -> str:
    return text + "es" if text.endswith(("s", "h", "x")) else _y_to_ie(text) + "s"


def _past(text: str) -> str:
    return _y_to_ie(text) + ("d" if text.endswith(("e", "y")) else "ed")


def _y_to_ie(text: str) -> str:
    return re.sub(r"(?<![aeiouAEIOU])y\Z", "ie", text)


def _first_plural(text: str) -> str:
    first, space, rest = text.partition(" ")
    return _plural(first) + space + rest


def _article(text: str) -> str:
    return ("an " if re.match(r"(?i)(?!u.i)[aeiou]", text) else "a ") + text


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


_MODIFIERS = {
    "a": Modifier("first", _article),
    "capitalize": Modifier("first", _capital),
    "capitalizeAll": Modifier("all", lambda t: re.sub(r"[^\W_]+", lambda w: _capital(w[0]), t)),
    "ed": Modifier("last", _past),
    "firstS": Modifier("first", _first_plural),
    "lowercase": Modifier("all", str.lower),
    "s": Modifier("last", _plural),
    "uppercase": Modifier("all", str.upper),
}


def modifier(written: str) -> Modifier | None:
    """None for one that a program must supply, and for a `replace` that could span two words."""
    if found := re.fullmatch(r"replace\((\w+),([^,)]*)\)", written):
        return Modifier("all", lambda text: text.replace(found[1], found[2]))
    return _MODIFIERS.get(written)
