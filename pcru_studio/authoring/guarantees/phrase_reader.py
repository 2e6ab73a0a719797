"""An automaton that reads a derivation's words, and tells when they have written a phrase.

A neighbour can change how a word is written: it may join it, turn "a" into "an", or drop its
comma. So a state holds the few words in which the phrase may have begun, and asks the writer what
they become. All that lies before them is reduced to how it ends, which keeps the states few.
"""

from bisect import bisect_right
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from pcru_studio.engine.corpus.markup import markup_of
from pcru_studio.engine.corpus.tokens import LETTER, UNSPACED, match_key, tokenise
from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.writing.articles import takes_an
from pcru_studio.engine.writing.casing import ends_in_abbreviation
from pcru_studio.engine.writing.elision import changeable_words
from pcru_studio.engine.writing.matched import matched_text
from pcru_studio.engine.writing.words import Word, write

START, FOUND = 0, -1
MAX_STATES = 100_000

_MOST_MARKS = 4  # further back than this, a mark has no bearing on the next word
_MOST_WAITING = 200  # words, beyond the phrase's own, that may stand inside it and print nothing
_RUN = regex.compile(f"{LETTER}+")
_WORDLIKE = regex.compile(r"\w")
_DIGIT = regex.compile(r"\d")
_IN_NUMBER = regex.compile(r"[\d,.]")
_WIDE = regex.compile(f"[{UNSPACED}]")
_ENDING = regex.compile(r"(?r)\W*\Z")
_QUOTE = regex.compile(r"(?!')\p{Quotation_Mark}")

_Words = tuple[Word, ...]


class _Token(NamedTuple):
    key: str
    start: int  # in the text as it is written, with any markup
    end: int
    is_word: bool


class PhraseReader:
    def __init__(self, grammar: Grammar, phrase: str) -> None:
        self._options, self._language = grammar.output, grammar.language
        self._markup = markup_of(grammar.output)
        self._phrase = [token.key for token in self._tokens(phrase)]
        if not self._phrase:
            raise InputError("The phrase has no word or mark that a reader would see.")
        changeable = changeable_words(grammar.language.partition("_")[0])
        changeable |= {"a", "an"} if "a_an" in grammar.output else set()
        self._changeable = changeable
        self._minds_sounds = not changeable.isdisjoint(self._phrase)
        self._letters = " ".join(self._phrase)
        self._digit = next((digit for digit in "2345679" if digit not in self._letters), "")
        self._filler = "q" * (self._letters.count("q") + 2)
        self._plain_run = lru_cache(maxsize=1 << 14)(self._filler_for)
        self.plain_value = lru_cache(maxsize=1 << 14)(self._plain_value)
        self.forget()

    def forget(self) -> None:
        self.states: list[tuple[_Words, _Words]] = [((), ())]  # the ending before, and the words
        self._numbers = {self.states[START]: START}
        self._endings: dict[Hashable, _Words] = {}
        self.moves: dict[tuple[int, Word], int] = {}
        self._ends: dict[int, bool] = {}

    def after(self, state: int, word: Word) -> int:
        if state == FOUND:
            return FOUND
        if (found := self.moves.get((state, word))) is None:
            if (found := self.moves.get(key := (state, self._plain(word)))) is None:
                found = self.moves[key] = self._read(*key)
            self.moves[state, word] = found
        return found

    def accepts(self, state: int) -> bool:
        """Whether a text that ends in this state has the phrase."""
        if state != FOUND and state not in self._ends:
            before, words = self.states[state]
            text, spans = write([*before, *words], self._options, self._language)
            self._ends[state] = bool(words and self.find(text, spans[len(before)][0]))
        return state == FOUND or self._ends[state]

    def find(self, text: str, start: int = 0) -> tuple[int, int] | None:
        """Where a whole text first has the phrase."""
        tokens, size = [t for t in self._tokens(text) if t.start >= start], len(self._phrase)
        keys = [token.key for token in tokens]
        places = (at for at in range(len(keys)) if keys[at : at + size] == self._phrase)
        return next(((tokens[at].start, tokens[at + size - 1].end) for at in places), None)

    def _read(self, state: int, word: Word) -> int:
        before, waiting = self.states[state]
        words = (*before, *waiting, word)
        text, spans = write(words, self._options, self._language)
        tokens = self._tokens(text)
        loose, starts = self._first_loose(tokens), [start for start, _ in spans]
        own = [at for at, token in enumerate(tokens) if token.start >= starts[len(before)]]
        keys, size = [token.key for token in tokens[:loose]], len(self._phrase)
        if any(keys[at : at + size] == self._phrase for at in own):
            return FOUND
        begun = next((at for at in own if self._may_begin(tokens, at, loose)), None)
        cut = len(words) if begun is None else bisect_right(starts, tokens[begun].start) - 1
        if len(words) - cut > size + _MOST_WAITING or len(self.states) > MAX_STATES:
            raise LimitError("The ways to begin the phrase are over the limit.")
        reached = self._ending(words[:cut], text, spans, tokens), words[cut:]
        if (number := self._numbers.setdefault(reached, len(self.states))) == len(self.states):
            self.states.append(reached)
        return number

    def _first_loose(self, tokens: Sequence[_Token]) -> int:
        """The first of the last tokens, which what follows them may still change."""
        worded = [at for at, token in enumerate(tokens) if token.is_word]
        if not worded or len(tokens) - worded[-1] > _MOST_MARKS:
            return max(len(tokens) - _MOST_MARKS, 0)
        loose = worded.pop()
        while worded and loose - worded[-1] == 2 and self._may_be_one_number(tokens, worded[-1]):
            loose = worded.pop()
        return worded[-1] if worded and tokens[worded[-1]].key in self._changeable else loose

    @staticmethod
    def _may_be_one_number(tokens: Sequence[_Token], at: int) -> bool:
        first, mark, last = tokens[at : at + 3]
        touch = first.end == mark.start and mark.end == last.start and mark.key == ","
        return touch and bool(_DIGIT.search(first.key)) and last.end - last.start < 3

    def _may_begin(self, tokens: Sequence[_Token], start: int, loose: int) -> bool:
        for at, wanted in zip(range(start, len(tokens)), self._phrase, strict=False):
            key = tokens[at].key
            if at >= loose:
                return (
                    wanted.startswith(key)
                    or {key, wanted} <= self._changeable
                    or bool(_DIGIT.search(key) and _IN_NUMBER.search(wanted))  # 1,000 is 1000
                    or not (tokens[at].is_word or _WORDLIKE.search(wanted))
                )
            if key != wanted:
                return False
        return True

    def _ending(
        self, words: _Words, text: str, spans: Sequence[tuple[int, int]], tokens: Sequence[_Token]
    ) -> _Words:
        """The first words that were seen to end as these do, and so stand for them."""
        if not words:
            return ()
        end = spans[len(words) - 1][1]
        last = next((t for t in reversed(tokens) if t.is_word and t.start < end), None)
        stop = min(last.end, end) if last else 0
        at = max(bisect_right([start for start, _ in spans[: len(words)]], stop - 1) - 1, 0)
        marks, letter = _ENDING.search(words[at].text), text[stop - 1 : stop]
        kind = (
            (bool(last), letter.isdigit(), bool(_WIDE.match(letter))),
            (text[stop:end][-40:], marks and marks[0], len(words[at].parts) % 2),
            words[at + 1 :][-_MOST_MARKS:],
            ends_in_abbreviation(text[:end]),
        )
        return self._endings.setdefault(kind, words[at:])

    def _plain(self, word: Word) -> Word:
        """A word whose values are spelled alike, as far as the phrase cannot tell them apart."""
        if word.as_is or not word.parts[1:]:
            return word
        parts = list(word.parts)
        parts[1::2] = map(self.plain_value, parts[1::2])
        return word._replace(parts=tuple(parts))

    def _plain_value(self, value: str) -> str:
        first, space, rest = value.partition(" ") if self._minds_sounds else ("", "", value)
        if first.isascii() and first.isalnum() and self._changeable == {"a", "an"}:
            # A short word may be joined to more, which decides its sound.
            plain = self._plain_run(first) if first[3:] else first
            if not takes_an(first):
                first = plain
            elif plain != first and plain[0] == "q":
                first = f"o{plain}"
        return first + space + _RUN.sub(lambda run: self._plain_run(run[0]), rest)

    def _filler_for(self, run: str) -> str:
        if match_key(run).strip("0") in self._letters:
            return run
        if not _DIGIT.search(run):
            return self._filler
        if not (self._digit and run.isascii()):
            return run
        # A number keeps the shape by which its commas and its point are read.
        if run.isdigit():
            return "0" * (run[0] == "0") + self._digit * min(len(run) - (run[0] == "0"), 4)
        first, last = (self._digit if each.isdigit() else "" for each in (run[0], run[-1]))
        return first + self._filler + last

    def _tokens(self, text: str) -> list[_Token]:
        shown, offsets = matched_text(text, self._markup)
        return [
            _Token(
                _QUOTE.sub('"', match_key(own)),
                offsets[start],
                offsets[end - 1] + 1,
                bool(_WORDLIKE.search(own)),
            )
            for start, end, own in tokenise(shown)
        ]
