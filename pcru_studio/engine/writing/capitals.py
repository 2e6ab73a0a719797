"""Capitals that depend on the language: Turkish İ, Dutch IJ, and Greek without accents."""

import unicodedata

import regex

_ACCENTS = regex.compile(r"(?<=\p{Greek}\p{M}*)[\u0300\u0301\u0313\u0314\u0342]")
_DIAERESIS = "\u0308"
_GREEK = regex.compile(r"\p{Greek}\p{M}*")
_OR = regex.compile(r"(?i)\b(?:ή|η\u0301)\b")  # keeps its accent, to differ from the article
_TWO_SOUNDS = regex.compile(r"(?i)(?<=[άέόύ])ι(?!\p{M})|(?<=[άέήό])υ(?!\p{M})")


def fit_capitals(letters: list[str], text: str, language: str, is_upper_case: bool) -> None:
    """Correct the capitals that casing has put in `letters`."""
    if language in ("tr", "az"):
        for found in regex.finditer("i", text):
            letters[found.start()] = letters[found.start()].replace("I", "İ")
    elif language == "nl":
        for found in regex.finditer("ij", text):
            if letters[found.start()] == "I":
                letters[found.start() + 1] = "J"
    elif language == "el" and is_upper_case:
        _drop_accents(letters, text)


def _drop_accents(letters: list[str], text: str) -> None:
    kept = {found.start() for found in _OR.finditer(text)}
    apart = {found.start() for found in _TWO_SOUNDS.finditer(text)}  # Μάιος gives ΜΑΪΟΣ
    for found in _GREEK.finditer(text):
        start, end = found.span()
        if start not in kept and letters[start].isupper():
            letter = "".join(letters[start:end]) + (_DIAERESIS if start in apart else "")
            bare = _ACCENTS.sub("", unicodedata.normalize("NFD", letter))
            letters[start:end] = [unicodedata.normalize("NFC", bare), *[""] * (end - start - 1)]


def without_greek_accents(text: str) -> str:
    marks = r"(?<=\p{Greek}\p{M}*)\p{M}"
    return unicodedata.normalize("NFC", regex.sub(marks, "", unicodedata.normalize("NFD", text)))
