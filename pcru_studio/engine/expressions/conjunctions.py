"""Joining the items of a list as a language does: a, b, and c."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pcru_studio.engine.errors import InputError
from .locales import ROOT, base_language, locale_of, no_rules

_STYLES = {"and": "standard", "or": "or"}
_OPENING = r"(?:<[^<>]*>|[\s\"'«“‘(*_])*"  # tags and marks, which are not pronounced
_SOUND_OF_I = re.compile(rf"(?i){_OPENING}(?:[ií]|h[ií](?![aeoáéó]))")
# Ocho, ochenta and ochocientos begin with an 8. Once is an 11 before whole groups of digits.
_SOUND_OF_O = re.compile(rf"(?i){_OPENING}(?:h?[oó]|8|11(?:\d{{3}})*(?!\d))")
_NOT_HEBREW = re.compile(rf"{_OPENING}(?![\u0590-\u05ff])[^\W_]")


class _Joint(NamedTuple):
    """The text around two items. Only a few languages have any before or after them."""

    before: str
    between: str
    after: str


def list_separators(count: int, conjunction: str, language: str) -> list[str]:
    """The strings that go between `count` items."""
    joints = _joints(count, conjunction, language)
    if any(joint.before or joint.after for joint in joints):
        raise InputError(
            f"The language {language} puts words around a list with {conjunction!r}, and not only "
            "between its items. Use the function list()."
        )
    return [joint.between for joint in joints]


def write_list(items: Sequence[str], conjunction: str, language: str) -> str:
    joints = _joints(len(items), conjunction, language)
    before, text, after = "", "".join(items[:1]), ""
    for joint, item in zip(joints, items[1:], strict=True):
        text += separator_before(item, joint.between, language) + item
        before, after = before + joint.before, joint.after + after
    return before + text + after


def separator_before(item: str, separator: str, language: str) -> str:
    """A separator as the next item changes it: Spanish has "padres e hijos" and "siete u ocho"."""
    match base_language(language):
        case "es" if separator.endswith(" y ") and _SOUND_OF_I.match(item):
            return separator[:-2] + "e "
        case "es" if separator.endswith(" o ") and _SOUND_OF_O.match(item):
            return separator[:-2] + "u "
        case "he" if separator.endswith(" ו") and _NOT_HEBREW.match(re.sub("<[^<>]*>", "", item)):
            return separator + "-"
    return separator


def _joints(count: int, conjunction: str, language: str) -> list[_Joint]:
    if conjunction not in _STYLES:
        raise InputError(f'A list is joined with "and" or with "or", not with {conjunction!r}.')
    if count < 2:
        return []
    joints = _patterns(conjunction, language)
    if count == 2:
        return [joints["2"]]
    return [joints["start"], *[joints["middle"]] * (count - 3), joints["end"]]


@cache
def _patterns(conjunction: str, language: str) -> dict[str, _Joint]:
    own, root = locale_of(language).list_patterns, locale_of(ROOT).list_patterns
    # The root has English for "or". Its bare comma for "and" is right in a few languages.
    has_or = all(own["or"][place] != root["or"][place] for place in ("2", "end"))
    has_and = has_or or dict(own["standard"]) != dict(root["standard"])
    if base_language(language) != "en" and not (has_or if conjunction == "or" else has_and):
        raise no_rules(language, f"a list with {conjunction!r}")
    patterns = own[_STYLES[conjunction]]
    return {place: _Joint(*re.split(r"\{[01]\}", text)) for place, text in patterns.items()}
