"""Finding a value in a text, whatever its case, but never inside a word or a number."""

from collections.abc import Iterator

import regex

from pcru_studio.engine.corpus.tokens import UNSPACED

_PLAIN = str.maketrans("‘’“”‐‑–−\xa0\u202fİ", "''\"\"----  i")
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_SHORT = 3  # letters. Only a longer value may follow an apostrophe, as in l'hôtel


def folded(text: str) -> str:
    """In small letters and with plain marks, each character in its place."""
    return text.translate(_PLAIN).lower()


def occurrences(value: str, text: str, ending: str = "") -> Iterator[tuple[int, int]]:
    """Where a value stands in a text. Both are folded. It may have an `ending` after it."""
    start = text.find(value)
    while start >= 0:
        end = start + len(value)
        after = end + len(ending) if ending and text.startswith(ending, end) else end
        if _starts(value, text[max(start - 2, 0) : start]) and _ends(
            value, text[after : after + 2]
        ):
            yield start, end
        start = text.find(value, start + 1)


def _starts(value: str, before: str) -> bool:
    if not before or before[-1] == " " or _UNSPACED.match(before[-1] + value[0]):
        return True
    if before[-1].isalnum():
        return (not value[0].isalnum() and value[0] != "-") or bool(_UNSPACED.match(value))
    if value[0].isdigit():
        is_signed = before[-1] == "-" and not before[:-1].strip(" (")
        return not is_signed and not (before[-1] in ".," and before[0].isdigit())
    is_inside = before[-1] in "'.@_" and before[0].isalpha()
    return not is_inside or (before[-1] == "'" and len(value) > _SHORT)


def _ends(value: str, after: str) -> bool:
    if not after or after[0] == " " or _UNSPACED.match(after) or _UNSPACED.match(value[-1]):
        return True
    if value[-1].isdigit():  # a unit may follow, as in 12km
        return not (after[0].isdigit() or (after[0] in ".," and after[1:].isdigit()))
    if after[0] in ".@_" and after[1:].isalpha() and len(value) < _SHORT:
        return False
    return not (after[0].isalnum() and value[-1].isalnum()) and after != "'t"
