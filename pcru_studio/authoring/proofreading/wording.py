"""A generated text as a reader sees it: its sentences, and their wording without the values."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from pcru_studio.engine.corpus.markup_spans import VALUE
from pcru_studio.engine.expressions.reading import Said, subjects
from pcru_studio.engine.grammar.expression import FieldName, VariableName
from pcru_studio.engine.grammar.terms import Computed, Terminal, Variable
from pcru_studio.engine.model.derivation import Derivation
from pcru_studio.engine.writing.casing import sentence_starts
from pcru_studio.engine.writing.spacing import RELATION
from pcru_studio.engine.writing.words import lettered, written

_VALUES = regex.compile(f"{VALUE}+")
_BEFORE_START = regex.compile(r"(?r)(?<=\s)[^\w\s]*\Z")
_ARTICLE = regex.compile(r"""\b([aA])[nN](?= ["“‘'(]?\{)""")
_UNNAMED = "{value}"


class OutputSentence(NamedTuple):
    text: str
    pattern: str
    words: range  # of the derivation; the first and the last may reach into other sentences
    values: tuple[tuple[str, str], ...]  # each one's name in the pattern, and its text
    start: int  # among `TextWording.letters`
    end: int


class TextWording:
    def __init__(self, derivation: Derivation) -> None:
        self.derivation, grammar = derivation, derivation.grammar
        lettering = lettered(derivation.words, grammar.output, grammar.language)
        self.text, self.spans = written(lettering, grammar.output)
        self._has_markup = lettering.pieces is not None
        self.joined = lettering.joined
        # What a reader sees of each of the joined characters: nothing, a letter, or several.
        self.letters = lettering.letters or list(self.joined.text)

    def shown(self, start: int, end: int) -> str:
        return " ".join("".join(self.letters[start:end]).split())

    def stretch(self, sentence: OutputSentence) -> tuple[int, int]:
        """Where a sentence stands in `text`. With markup, that is its whole words."""
        if self._has_markup:
            return self.spans[sentence.words[0]][0], self.spans[sentence.words[-1]][1]
        start = len("".join(self.letters[: sentence.start]))
        own = "".join(self.letters[sentence.start : sentence.end])
        return start + len(own) - len(own.lstrip()), start + len(own.rstrip())

    @cached_property
    def sentences(self) -> list[OutputSentence]:
        text, own, spans, _ = self.joined
        cuts = [_with_opening(text, at) for at in sentence_starts(text, own, spans)[1:]]
        marks, ends = list(self.letters), [end for _, end in spans]
        values = list(self._values())
        for start, end, name in values:
            marks[start:end] = [name, *[""] * (end - start - 1)]
            if end < len(marks) and not marks[end]:  # the stop that "Inc." made needless
                marks[end] = text[end]
        for start, end in self._repeated_items(cuts):
            marks[start:end] = [""] * (end - start)
        found = []
        for start, end in pairwise([0, *cuts, len(text)]):
            if pattern := " ".join("".join(marks[start:end]).split()):
                if "a_an" in self.derivation.grammar.output:
                    pattern = _ARTICLE.sub(r"\1", pattern)
                last = len(text[:end].rstrip()) - 1
                words = range(bisect_right(ends, start), bisect_right(ends, last) + 1)
                within = tuple((name, text[a:b]) for a, b, name in values if start <= a < end)
                found.append(
                    OutputSentence(self.shown(start, end), pattern, words, within, start, end)
                )
        return found

    def _values(self) -> Iterator[tuple[int, int, str]]:
        own, derivation = self.joined.own, self.derivation
        placed = zip(derivation.words, derivation.terminals, self.joined.spans, strict=True)
        for word, terminal, (start, end) in placed:
            if terminal and word.parts[1:] and own[start : start + 1] == RELATION:
                yield start, end, str(terminal)
            elif terminal and word.parts[1:]:
                runs, names = list(_VALUES.finditer(own, start, end)), value_names(terminal)
                if len(names) != len(runs):  # some touch, or stand inside a tag
                    names = ["".join(names) if names and not runs[1:] else _UNNAMED] * len(runs)
                yield from ((*run.span(), name) for run, name in zip(runs, names, strict=True))

    def _repeated_items(self, cuts: list[int]) -> Iterator[tuple[int, int]]:
        """The items of a list that are worded as an earlier one of the same sentence is."""
        spans, terminals = self.joined.spans, self.derivation.terminals
        for step in self.derivation.steps:
            if not (step.children[1:] and step.compiled.repeat and step.compiled.repeat.source):
                continue
            seen, done = set(), 0
            for item in (item for item in step.children if item.first < item.last):
                start, end = spans[item.first][0], spans[item.last - 1][1]
                key = bisect_right(cuts, start), tuple(terminals[item.first : item.last])
                if key in seen:
                    yield done, end
                seen.add(key)
                done = end


def _with_opening(text: str, start: int) -> int:
    """A sentence begins at any bracket or quotation mark before its first letter."""
    found = _BEFORE_START.search(text, 0, start)
    return found.start() if found else start


@lru_cache(maxsize=1 << 12)
def value_names(terminal: Terminal) -> list[str]:
    return [f"{{{_name(variable)}}}" for variable in terminal.variables()]


def _name(variable: Variable) -> str:
    """What a value is called, whatever its format: `price` for `{money(price, "EUR")}`."""
    if not isinstance(variable, Computed):
        return variable.name
    for said in subjects(variable.expression, {}):
        return said.key if isinstance(said, Said) else said
    named = (p.name for p in variable.expression.walk() if isinstance(p, FieldName | VariableName))
    return ", ".join(dict.fromkeys(named)) or "value"
