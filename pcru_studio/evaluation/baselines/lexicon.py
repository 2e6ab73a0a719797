"""Facts to symbols and texts to words, and back.

A value that texts repeat as it stands, such as a number or a name, becomes the placeholder
`<field>` on both sides. What is learned for one such value then holds for all, seen or not.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pcru_studio.engine.corpus.tokens import Token, match_key, tokenise
from pcru_studio.engine.writing.words import Word, write
from .meaning import Fact, Meaning

CASES = ("lower_case", "upper_case", "sentence_case", "as_written")

_RARELY_REPEATED = 0.1  # of a field's values
_OFTEN_REWORDED = 0.2  # of a value's occurrences


class Copy(str):
    """A placeholder in a text. To the language model it is `<field>`, whatever its value."""

    value: str

    @classmethod
    def of(cls, fact: Fact) -> "Copy":
        copy = cls(placeholder(fact))
        copy.value = fact.value
        return copy


class Pair(NamedTuple):
    """What is aligned: a symbol for each fact, and the words of the text."""

    symbols: tuple[str, ...]
    words: tuple[str, ...]
    copies: Mapping[int, int]  # from each placeholder among the words to its symbol
    spans: tuple[tuple[int, int], ...] = ()  # of the words, in characters

    def with_brackets(self, meaning: Meaning) -> "Pair":
        """This pair, with the structure's brackets as symbols of their own."""
        own = iter(self.symbols)
        return self._replace(
            symbols=tuple(part if isinstance(part, str) else next(own) for part in meaning.parts),
            copies={j: meaning.fact_places[i] for j, i in self.copies.items()},
        )


@dataclass(frozen=True)
class Lexicon:
    worded_fields: frozenset[str]  # whose values are put into words, and not repeated
    worded_values: frozenset[str]  # the same for single values of other fields, as symbols
    case: str
    spellings: Mapping[str, str]  # of the words that are not written in lower case

    @classmethod
    def learn(cls, examples: Sequence[tuple[Sequence[Fact], str]]) -> "Lexicon":
        seen: Counter[tuple[str, str]] = Counter()
        missed: Counter[tuple[str, str]] = Counter()
        for facts, text in examples:
            keys = _keys(text)
            for fact in facts:
                seen[fact.field, _literal(fact)] += 1
                missed[fact.field, _literal(fact)] += not _starts(_keys(fact.value), keys)
        margins: defaultdict[str, float] = defaultdict(float)
        for key, count in seen.items():
            margins[key[0]] += count - missed[key] - _RARELY_REPEATED * count
        fields = frozenset(field for field, margin in margins.items() if margin < 0)
        values = frozenset(
            symbol
            for (field, symbol), count in missed.items()
            if field not in fields and count > max(1, _OFTEN_REWORDED * seen[field, symbol])
        )
        texts = [text for _, text in examples]
        return cls(fields, values, _case(texts), _spellings(texts))

    def symbol(self, fact: Fact) -> str:
        return Copy.of(fact) if self.is_copied(fact) else _literal(fact)

    def is_copied(self, fact: Fact) -> bool:
        return fact.field not in self.worded_fields and _literal(fact) not in self.worded_values

    def pair(self, facts: Sequence[Fact], text: str) -> Pair:
        """What to align. A value that the text omits keeps its symbol, so no rule loses a copy."""
        tokens = _tokens(text)
        found = self._find(facts, _keys(text))
        words: list[str] = []
        spans, copies, at = [], {}, 0
        while at < len(tokens):
            owner, end = found.get(at, (None, at + 1))
            if owner is not None:
                copies[len(words)] = owner
            words.append(tokens[at].text.lower() if owner is None else placeholder(facts[owner]))
            spans.append((tokens[at].start, tokens[end - 1].end))
            at = end
        copied = set(copies.values())
        symbols = (placeholder(f) if i in copied else _literal(f) for i, f in enumerate(facts))
        return Pair(tuple(symbols), tuple(words), copies, tuple(spans))

    def text(self, words: Sequence[str], a_an: bool) -> str:
        written = [
            Word(("", word.value) if isinstance(word, Copy) else (self.spellings.get(word, word),))
            for word in words
        ]
        text = write(written, [self.case, "a_an"] if a_an else [self.case])[0]
        return text.lower() if self.case == "lower_case" else text

    def _find(self, facts: Sequence[Fact], keys: list[str]) -> dict[int, tuple[int, int]]:
        """For each token that starts a value, the fact and the token after it.

        Long values go first, as they may hold short ones. Equal values are taken in order.
        """
        values = [(i, _keys(fact.value)) for i, fact in enumerate(facts) if self.is_copied(fact)]
        values.sort(key=lambda entry: -len(entry[1]))
        free = list(keys)
        found = {}

        def take(owner: int, start: int, length: int) -> None:
            found[start] = owner, start + length
            free[start : start + length] = [""] * length

        cursor = 0
        for owner, value in values:
            if starts := _starts(value, free):
                cursor = next((start for start in starts if start >= cursor), starts[0])
                take(owner, cursor, len(value))
        for owner, value in values:  # a second mention must not be learned as plain words
            while starts := _starts(value, free):
                take(owner, starts[0], len(value))
        return found


def placeholder(fact: Fact) -> str:
    return f"<{fact.field}>"


def is_placeholder(symbol: str) -> bool:
    return len(symbol) > 2 and symbol[0] == "<" and symbol[-1] == ">"


def _literal(fact: Fact) -> str:
    return f"{fact.field}='{match_key(fact.value)}'"


def _tokens(text: str) -> list[Token]:
    """Tokens, joined at an apostrophe between letters, since neither half is a word alone."""
    tokens: list[Token] = []
    for token in tokenise(text):
        stem = tokens[-2] if len(tokens) > 1 and tokens[-1].text in "'’" else None
        if stem and stem.end + 1 == token.start and (stem.text[-1] + token.text).isalpha():
            tokens[-2:] = [Token(stem.start, token.end, text[stem.start : token.end])]
        else:
            tokens.append(token)
    return tokens


@lru_cache(maxsize=1 << 14)
def _keys(text: str) -> list[str]:
    return [match_key(token.text) for token in _tokens(text)]


def _starts(value: list[str], keys: list[str]) -> list[int]:
    firsts = (at for at, key in enumerate(keys) if value and key == value[0])
    return [at for at in firsts if keys[at : at + len(value)] == value]


def _case(texts: Sequence[str]) -> str:
    def case(text: str) -> str:
        if text.islower() or text.isupper():
            return "lower_case" if text.islower() else "upper_case"
        return "sentence_case" if text[0].isupper() else "as_written"

    return Counter(map(case, texts)).most_common(1)[0][0]


def _spellings(texts: Sequence[str]) -> dict[str, str]:
    """Each word's commonest spelling where it does not start a sentence."""
    counts: Counter[str] = Counter()
    for text in texts:
        if not text.isupper():
            words = [token.text for token in _tokens(text)]
            counts.update(word for before, word in pairwise(words) if before not in ".!?")
    commonest = {word.lower(): word for word, _ in reversed(counts.most_common())}
    return {word: spelled for word, spelled in sorted(commonest.items()) if word != spelled}
