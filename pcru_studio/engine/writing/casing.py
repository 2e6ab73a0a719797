"""Sentence case and upper case, except where a capital would change what a word means."""

from collections.abc import Sequence

import regex

from .punctuation import kind
from .spacing import BLOCK, RELATION

# Abbreviations that are no words, and seldom end a sentence. A unit such as "mph." often does.
_ABBREVIATIONS = """
    abbr approx apt assn ave blvd c ca cf ch co corp dept dr esp est etc excl fig govt inc incl intl
    jr ltd misc mr mrs ms mt p pp prof ref resp sr st univ v viz vol vs
    bzw evtl ggf inkl mio mrd mwst nr sog usw vgl zzgl  env mme  ee sra uu
"""
_ABBREVIATION = regex.compile(
    rf"(?r)(?i)(?<![\w'’\ufffc])(?:(?:\p{{L}}{{1,2}}\.\s?)+(?<!\p{{L}}\p{{L}}\.\s)\p{{L}}"
    rf"|et al|p\. ex|{'|'.join(_ABBREVIATIONS.split())})\.\Z"
)
_LONGEST_ABBREVIATION = 16
_SENTENCE_END = regex.compile(
    r"\p{Sentence_Terminal}[\p{Quotation_Mark}\p{Pe}]*(?=\s|\Z)"
    r"|(?=\p{Sentence_Terminal})[\p{ea=W}\p{ea=F}]|\n|" + BLOCK
)
_OPENING = regex.compile(r"\p{Ps}")
_PRINTED = regex.compile(r"[^\s\x1c-\x1f]")
_FIRST_LETTER = regex.compile(r"\w")
_LINK = r"(?i:\b[a-z][a-z\d+]*://|\bwww\.)\S+"
_OWN_CAPITALS = regex.compile(
    rf"""(?x) \w+ (?<=\p{{Lu}})              # iPhone
    | {_LINK}
    | [\w.+-]+ @ \w                          # a mail address
    | [\w-]* \w\w \. (?=\p{{Ll}}) \w\w       # example.com, notes.txt
    | (?<=['’]) \w - \p{{Lu}}                # 's-Hertogenbosch
    | (?<=(?<!\w)[@\#/.\\]) \w               # @handle, #tag, /path
    """
)
_LINKS = regex.compile(_LINK)
_GREEK_WORD = regex.compile(r"\p{Greek}{2}")
# The capital of µ reads as M, and that of α as A.
_SYMBOL = regex.compile(r"µ|\p{Greek}")
_SYMBOL_AMID_GREEK = regex.compile(r"µ|\p{Greek}(?=\p{Latin})")


def sentence_starts(text: str, own: str, spans: Sequence[tuple[int, int]]) -> list[int]:
    """The first letter or digit of each sentence. Only the rules' own marks end one."""
    ends, words = [0], set(spans)
    for found in _SENTENCE_END.finditer(own):
        at = found.start()
        before = own[max(0, at - _LONGEST_ABBREVIATION) : at + 1]
        abbreviated = False
        if (at, at + 1) not in words:
            is_initial = (at - 1, at + 1) in words and own[at - 1].isupper() and own[at] == "."
            abbreviated = is_initial or ends_in_abbreviation(before)
        if not abbreviated and not _sentence_goes_on(own, ends[-1], found):
            ends.append(found.end())
    starts: list[int] = []
    for end in ends:
        if not starts or starts[-1] < end:
            if not (first := _FIRST_LETTER.search(text, end)):
                break
            starts.append(first.start())
    return starts


def ends_in_abbreviation(text: str) -> bool:
    return bool(_ABBREVIATION.search(text[-_LONGEST_ABBREVIATION - 1 :]))


def _sentence_goes_on(own: str, start: int, end: regex.Match[str]) -> bool:
    """Whether the sentence goes on, as it does after “Why?” and after an aside in brackets."""
    mark, after = end[0][0], end[0][1:2]
    if not after:
        return False
    first = found[0] if (found := _PRINTED.search(own, start, end.start())) else ""
    if kind(after) == "quote":
        return kind(first) == "quote" and kind(mark) == "end"
    return kind(after) == "bracket" and not _OPENING.match(first)


def sentence_case(letters: list[str], text: str, own: str, starts: Sequence[int]) -> None:
    symbols = None if text.isascii() else _symbols(text)
    for at in starts:
        if not text[at].islower() or own[at] == RELATION or _OWN_CAPITALS.match(text, at):
            continue
        if not (symbols and symbols.match(text, at)):
            letters[at] = letters[at].title()


def upper_case(letters: list[str], text: str, own: str) -> None:
    kept = {at for at, mark in enumerate(own) if mark == RELATION} if RELATION in own else set()
    kept.update(at for found in _LINKS.finditer(text) for at in range(*found.span()))
    if not text.isascii():
        kept.update(found.start() for found in _symbols(text).finditer(text))
    letters[:] = [each if at in kept else each.upper() for at, each in enumerate(letters)]


def _symbols(text: str) -> regex.Pattern[str]:
    return _SYMBOL_AMID_GREEK if _GREEK_WORD.search(text) else _SYMBOL
