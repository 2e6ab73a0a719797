"""Telling the rules' opening quotation marks from closing ones, and from apostrophes.

No mark has one role in all languages: “ opens in English and closes in German, and ' is also an
apostrophe. So marks of a kind are paired up, in order.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import regex

QUOTE = regex.compile(r"(?![\p{ea=W}\p{ea=F}\p{ea=H}])\p{Quotation_Mark}")

_Role = Literal["opens", "closes", "joins"]

_APOSTROPHES = "'’"
_HELD_ON_LEFT = regex.compile(r"[^\s:\p{lb=OP}]")
_HELD_ON_RIGHT = regex.compile(r"(?!\.\.|\.\d)[\s\p{Terminal_Punctuation}\p{Pe}]|\Z")
_CONTRACTION = regex.compile(r"(?i)(?:[dmnst]|ll|ly|re|ve)\b(?![-.]\w)")
_ELIDED = regex.compile(r"(?i)[cdjlmnost]|\p{L}*qu")
_ENDS_WORD = regex.compile(r"(?i)\w[sxz]|.?\d")  # a plural's possessive, or feet


class _Mark(NamedTuple):
    word: int
    offset: int
    mark: str
    role: _Role | None  # None where its place in its word does not show it


def quote_sides(texts: Sequence[str], owns: Sequence[str]) -> list[tuple[bool, bool]]:
    """For each word, whether a quotation mark takes away the space on its left, and its right."""
    left, right = [False] * len(texts), [False] * len(texts)
    kinds = defaultdict(list)
    for mark in _marks(owns):
        name = unicodedata.name(mark.mark)
        kinds["SINGLE" in name or mark.mark == "'", "ANGLE" in name].append(mark)
    for marks in kinds.values():
        for mark, role in zip(marks, _roles(marks, texts, owns), strict=True):
            left[mark.word] |= role != "opens" and mark.offset == 0
            right[mark.word] |= role != "closes" and mark.offset == len(texts[mark.word]) - 1
    return list(zip(left, right, strict=True))


def _marks(owns: Sequence[str]) -> Iterator[_Mark]:
    for word, own in enumerate(owns):
        for found in QUOTE.finditer(own):
            at, mark = found.start(), found[0]
            on_left = at > 0 and bool(_HELD_ON_LEFT.match(own, at - 1))
            on_right = not _HELD_ON_RIGHT.match(own, at + 1)
            if mark in _APOSTROPHES and on_right and _CONTRACTION.fullmatch(own, at + 1):
                continue
            if unicodedata.category(mark) == "Ps":
                yield _Mark(word, at, mark, "opens")
            elif not (on_left and on_right):
                yield _Mark(word, at, mark, "closes" if on_left else "opens" if on_right else None)


def _roles(marks: Sequence[_Mark], texts: Sequence[str], owns: Sequence[str]) -> list[_Role]:
    roles: list[_Role] = []
    unclosed: list[int] = []
    for at, mark in enumerate(marks):
        before = texts[mark.word - 1] if mark.word else ""
        role = mark.role
        after_word = role is None and mark.mark in _APOSTROPHES and before[-1:].isalnum()
        if after_word and (apostrophe := _apostrophe(marks, at, bool(unclosed), texts, owns)):
            roles.append(apostrophe)
            continue
        if role is None and not unclosed and _are_inches(marks[at : at + 2], texts):
            roles.append("closes")
            continue
        if role is None:
            nested = unclosed and marks[unclosed[-1]].mark == mark.mark and _is_initial(mark)
            role = "closes" if unclosed and not nested else "opens"
        if role == "opens":
            unclosed.append(at)
        elif unclosed:
            unclosed.pop()
        roles.append(role)
    for at in unclosed:
        if marks[at].role is None and not _is_initial(marks[at]):
            roles[at] = _unpaired(marks[at], texts)
    return roles


def _apostrophe(
    marks: Sequence[_Mark], at: int, quoting: bool, texts: Sequence[str], owns: Sequence[str]
) -> _Role | None:
    """The role of a lone ' after a word, if it is an apostrophe though it could be paired."""
    word, later = marks[at].word, len(marks) - at - 1
    if word + 1 < len(owns) and _CONTRACTION.match(owns[word + 1]):
        return "joins"
    if not quoting and _ELIDED.fullmatch(owns[word - 1]):
        return "joins"
    if not _ENDS_WORD.fullmatch(texts[word - 1][-2:]) or not later:
        return None
    if quoting:
        return "closes" if later % 2 else None
    # "says ' fine '" quotes, but "pupils ' books and teachers ' pens" does not.
    partner = marks[at + 1].word
    paired = partner <= word + 2 or not _ENDS_WORD.fullmatch(texts[partner - 1][-2:])
    return None if paired and later % 2 else "closes"


def _are_inches(pair: Sequence[_Mark], texts: Sequence[str]) -> bool:
    """Whether two marks each follow a number, and have more than one word between them."""
    after_numbers = all(m.mark == '"' and m.word and texts[m.word - 1][-1].isdigit() for m in pair)
    return after_numbers and pair[-1].word > pair[0].word + 2


def _unpaired(mark: _Mark, texts: Sequence[str]) -> _Role:
    before = texts[mark.word - 1] if mark.word else ""
    if mark.mark in _APOSTROPHES and before[-1:].isalnum():
        return "closes" if _ENDS_WORD.fullmatch(before[-2:]) else "joins"
    is_final = unicodedata.category(mark.mark) == "Pf"
    return "closes" if is_final or before[-1:].isdigit() else "opens"


def _is_initial(mark: _Mark) -> bool:
    return unicodedata.category(mark.mark) == "Pi"
