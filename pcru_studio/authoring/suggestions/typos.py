"""Words in the corpus that are probably typing mistakes, which no rule should learn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.treebank.diagnosis import Diagnoser, Diagnosis

_MOST_TEXTS = 2  # a word that more texts have is meant,
_RARER = 10  # unless the word that it resembles is this many times commoner
_SHORTEST = 3


class Typo(NamedTuple):
    written: str
    meant: str


class TypoFinder:
    def __init__(self, diagnoser: Diagnoser, texts_with: Counter[str]) -> None:
        """`texts_with` says how many different texts have each token."""
        self._diagnoser, self._texts_with = diagnoser, texts_with

    def typo(self, row: Row, raw: bool, diagnosis: Diagnosis) -> Typo | None:
        """A rare unknown word, one slip from a commoner one with which the row parses."""
        if not diagnosis.unknown:
            return None
        at, uses = diagnosis.unknown[0], self._texts_with
        token, key = diagnosis.tokenisation.tokens[at], diagnosis.tokenisation.keys[at]
        if len(key) < _SHORTEST:
            return None
        for words in sorted(self._near(key, diagnosis), key=lambda near: (-uses[near[0]], near)):
            meant = " ".join(words)
            mended = replace(row, text=row.text[: token.start] + meant + row.text[token.end :])
            least = uses[key] * (1 if uses[key] <= _MOST_TEXTS else _RARER)
            common = all(uses[word] >= least for word in words)
            if common and self._diagnoser.treebanker.derives(mended, raw=raw):
                return Typo(token.text, meant.upper() if token.text.isupper() else meant)
        return None

    def _near(self, key: str, diagnosis: Diagnosis) -> Iterator[Sequence[str]]:
        known = self._diagnoser.vocabulary.union(diagnosis.expected)
        yield from ([word] for word in known if _one_slip(key, word))
        halves = ([key[:cut], key[cut:]] for cut in range(1, len(key)))
        yield from (pair for pair in halves if all(w in known or w.isdigit() for w in pair))


def _one_slip(written: str, word: str) -> bool:
    """A letter added, dropped or changed, or two swapped."""
    if abs(len(written) - len(word)) > 1:
        return False
    pairs = enumerate(zip(written, word, strict=False))
    first = next((at for at, (a, b) in pairs if a != b), min(len(written), len(word)))
    a, b = written[first:], word[first:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[:2][::-1] and a[2:] == b[2:])
