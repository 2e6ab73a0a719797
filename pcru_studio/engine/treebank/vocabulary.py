"""Matching a grammar's words, and the values of its placeholders, with the tokens of a text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import regex

from pcru_studio.engine.corpus.markup import markup_of
from pcru_studio.engine.corpus.tokens import LETTER, Token, match_key, match_keys, tokenise
from pcru_studio.engine.expansion.compiled import fill
from pcru_studio.engine.expressions.formats import decimal_mark, list_separators
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.placeholder import ValueFormat
from pcru_studio.engine.grammar.terms import (
    NO_SPACE,
    Computed,
    Nonterminal,
    Repeat,
    Rule,
    Terminal,
    Variable,
)
from pcru_studio.engine.grammar.value_set import ValueSet, only
from pcru_studio.engine.grammar.values import Value, constant, number, string
from pcru_studio.engine.writing.languages import conventions, elided, language_key, readings
from pcru_studio.engine.writing.matched import matched_word
from pcru_studio.engine.writing.punctuation import kind
from pcru_studio.engine.writing.words import Word

_NUMERAL = re.compile(r"[-−]?[0-9][0-9.,]*")
_RUN_TOGETHER = re.compile(r"\0[.,]?[\0\d]|\d[.,]?\0|\0\w+\0")  # with \0 for a variable


class UnboundPlaceholder(NamedTuple):
    """A placeholder whose variable has no value yet. Letters that touch it share its token."""

    values: ValueSet
    reported: bool  # whether anything else reads the variable
    prefix: str
    suffix: str
    format: ValueFormat


class GrammarVocabulary:
    """A grammar's `Vocabulary`. With `has_joins`, each `NO_SPACE` is a token too."""

    def __init__(self, grammar: Grammar, has_joins: bool = False) -> None:
        self.a_an = "a_an" in grammar.output
        self.has_joins = has_joins
        self.markup = markup_of(grammar.output)
        self.readings = readings(grammar.language)
        self._grammar = grammar
        self._keeps_digits = (
            bool(conventions(grammar.language)) and decimal_mark(grammar.language) != "."
        )
        self._elided = elided(grammar.language)
        self._keys = partial(match_keys, a_an=self.a_an)
        if conventions(grammar.language):
            self._keys = partial(lru_cache(maxsize=1 << 14)(self._language_keys))
        self._named: defaultdict[tuple[str, ...], list[Value]] = defaultdict(list)
        for value in grammar.named_values:
            self._named[self.keys(value.text)].append(value)
        self.longest_value = max([1, *map(len, self._named)])

    def key(self, token: str) -> str:
        # With a decimal comma, 1,05 is not 1,5, and 1.200 is not 1.2.
        if self._keeps_digits and _NUMERAL.fullmatch(token):
            return token.replace("−", "-")
        return language_key(match_key(token, self.a_an), self._grammar.language)

    def keys(self, text: str) -> tuple[str, ...]:
        if self.has_joins and NO_SPACE in text:
            pieces = map(self._keys, text.split(NO_SPACE))
            return tuple(key for piece in pieces for key in (NO_SPACE, *piece))[1:]
        return self._keys(text)

    def word_keys(self, word: Word) -> tuple[str, ...]:
        return self.keys(matched_word(word, self.markup) if self.markup else word.text)

    def terminal_keys(
        self, terminal: Terminal, value: Callable[[Variable], Value]
    ) -> tuple[str, ...]:
        if self.markup:
            return self.word_keys(fill(terminal, value))
        parts = terminal.parts
        return self.keys(
            "".join([p if isinstance(p, str) else p.format.write(value(p.content)) for p in parts])
        )

    def fixed_keys(self, terminal: Terminal) -> tuple[str, ...]:
        """A terminal's tokens with a space for each value."""
        return self.terminal_keys(terminal, lambda _: constant(" "))

    def may_be_silent(self, terminal: Terminal) -> bool:
        if not self.markup:
            for part in terminal.parts:
                if isinstance(part, str) and part[:1].isalnum():
                    return False  # known without splitting it into tokens
        values = (part for part in terminal.parts if not isinstance(part, str))
        return not self.fixed_keys(terminal) and (
            bool(self.markup)
            or all(
                type(p.content) is Computed or p.format.may_be_empty(p.content.type.values, self)
                for p in values
            )
        )

    def joined(self, tokens: list[Token]) -> list[Token]:
        """The tokens, with an elided word and its apostrophe as one."""
        if self._elided is None:
            return tokens
        joined: list[Token] = []
        for token in tokens:
            last = joined[-1] if joined and token.text in "'’" else None
            if last and last.end == token.start and self._elided.fullmatch(last.text.casefold()):
                token = Token(joined.pop().start, token.end, last.text + token.text)
            joined.append(token)
        return joined

    def _language_keys(self, text: str) -> tuple[str, ...]:
        return tuple(self.key(token.text) for token in self.joined(tokenise(text)))

    @cached_property
    def marks(self) -> list[str]:
        """The punctuation that the rules, or an input in rule syntax, may write."""
        written = {".", ","}.union(*self._grammar.sources.values())
        return sorted(mark for mark in written if kind(mark) not in ("", "bracket", "quote"))

    def phrases(self, rule: Rule) -> list[tuple[str, ...]]:
        """The runs of tokens that a rule always writes, whatever its variables hold."""
        runs: list[list[str]] = [[]]
        for item in () if self.markup or self.readings else rule.right:
            parts = item.parts if isinstance(item, Terminal) else (None,)
            for index, part in enumerate(parts):
                if not isinstance(part, str):
                    runs.append([])
                    continue
                # What touches a value may share a token with it.
                before, after = "x" if index else "", "x" if index < len(parts) - 1 else ""
                chunks = (before + part + after).split()
                whole = chunks[len(before) : len(chunks) - len(after)]
                runs[-1] += self.keys(" ".join(whole))
        return [tuple(run) for run in runs if run]

    def fill(
        self, placeholder: UnboundPlaceholder, keys: Sequence[str], start: int
    ) -> Iterator[tuple[int, ValueSet]]:
        """Each place where a placeholder that begins at `start` can end, with its values."""
        for end in range(start, min(start + self.longest(placeholder), len(keys)) + 1):
            if values := self.read(placeholder, keys[start:end]):
                yield end, values

    def longest(self, placeholder: UnboundPlaceholder) -> int:
        return placeholder.format.most_tokens(placeholder.values, self)

    def read(self, placeholder: UnboundPlaceholder, keys: Sequence[str]) -> ValueSet | None:
        """The values of a placeholder that are written as some tokens, if any is."""
        inner = self._without_affixes(placeholder, tuple(keys))
        if inner is None:
            return None
        if (found := placeholder.format.read(inner, self)) is None:
            return placeholder.values
        values = list(filter(placeholder.values.has, found))
        return only(values) if values else None

    def values(self, keys: tuple[str, ...]) -> list[Value]:
        values = list(self._named.get(keys, ()))
        if len(keys) == 1 and (amount := number(keys[0])):
            values.append(amount)
        # One string stands for all spellings, unless the grammar has its own for these words.
        if keys and not any(value.is_string for value in values):
            values.append(string(" ".join(keys)))
        return values

    def _without_affixes(
        self, placeholder: UnboundPlaceholder, keys: tuple[str, ...]
    ) -> tuple[str, ...] | None:
        if not placeholder.prefix and not placeholder.suffix:
            return keys
        if not keys or not keys[0].startswith(placeholder.prefix):
            return None
        inner = [keys[0].removeprefix(placeholder.prefix), *keys[1:]]
        if not inner[-1].endswith(placeholder.suffix):
            return None
        inner[-1] = inner[-1].removesuffix(placeholder.suffix)
        return tuple(match_key(key, self.a_an) for key in inner if key)


def needs_joins(grammar: Grammar) -> bool:
    """Whether the rules run words together: with \\b, or as in "{Digit1}.{Digit2}"."""
    items = [i for rule in grammar.rules for i in rule.right if not isinstance(i, Nonterminal)]
    for item in items:
        if isinstance(item, Repeat):
            items += (inner for inner in item.right if not isinstance(inner, Nonterminal))
            if item.keyword == "list":
                [between] = list_separators(2, item.conjunction, grammar.language)
                if regex.match(LETTER, between[-1:]) or regex.match(LETTER, between):
                    return True
        elif len(parts := item.parts) > 1:
            written = "".join([part if isinstance(part, str) else "\0" for part in parts])
            if NO_SPACE in written or _RUN_TOGETHER.search(written):
                return True
        elif parts and isinstance(parts[0], str) and NO_SPACE in parts[0]:
            return True
    return False
