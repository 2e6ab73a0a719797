"""The log-linear model that both decoders search with."""

from collections.abc import Sequence
from typing import NamedTuple

from pcru_studio.engine.model.ngram import END, START, Gram, NgramModel
from .rules import TranslationRule

FALLBACK = -10.0
"""Each feature of a rule that was not learned, but made up so that every input gets a text."""


class DerivationFeatures(NamedTuple):
    """A derivation's features, or their weights. A translation rule has the first four."""

    source_given_target: float
    target_given_source: float
    lexical_source: float
    lexical_target: float
    words: float
    language_model: float
    distortion: float = 0.0

    def score(self, rule: TranslationRule, words: int) -> float:
        return (
            self.source_given_target * rule.source_given_target
            + self.target_given_source * rule.target_given_source
            + self.lexical_source * rule.lexical_source
            + self.lexical_target * rule.lexical_target
            + self.words * words
        )


def fallback(*target: str | int) -> TranslationRule:
    return TranslationRule(target, 0.0, FALLBACK, 0.0, 0.0)


class LanguageModel(dict[Gram, float]):
    """A trigram model that remembers the log probability of each n-gram that it is asked for."""

    ORDER = 3

    def __init__(self, ngram: NgramModel) -> None:
        self.ngram = ngram

    def __missing__(self, gram: Gram) -> float:
        if len(self) > 1 << 19:
            self.clear()
        log = self[gram] = -self.ngram.cost(gram[:-1], gram[-1])
        return log

    def after(self, words: Sequence[str]) -> float:
        """The log probability of all words but the first two."""
        return sum(map(self.__getitem__, zip(words, words[1:], words[2:], strict=False)))

    def fragment(self, words: Gram) -> float:
        """An estimate for words whose place is not known: the first two have less history."""
        first = self[words[:1]] if words else 0
        return first + (self[words[:2]] + self.after(words) if len(words) > 1 else 0)

    def text(self, words: Gram) -> float:
        whole = (START, *words, END)
        return self[whole[:2]] + self.after(whole)
