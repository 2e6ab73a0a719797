"""A trained PSCFG or PBSMT generator."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pcru_studio.engine.errors import NoRealisationError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.ngram import NgramModel
from pcru_studio.engine.records.readers import Record
from pcru_studio.engine.systems.record_system import RecordSystem
from pcru_studio.engine.systems.registry import LearnedRules
from . import phrases
from .chart import ChartDecoder
from .lexicon import Copy, Lexicon
from .meaning import Fact, represent
from .rules import TranslationTable
from .scoring import DerivationFeatures, LanguageModel


class Method(NamedTuple):
    synchronous: bool  # rules over the tree, and not phrases of its symbols
    nested: bool  # predicates and arguments, and not a flat vector


METHODS = {
    "pscfg-unstructured": Method(synchronous=True, nested=False),
    "pscfg-semantic": Method(synchronous=True, nested=True),
    "pbsmt-unstructured": Method(synchronous=False, nested=False),
    "pbsmt-structured": Method(synchronous=False, nested=True),
}


@dataclass(frozen=True)
class Parameters:
    rows: int  # that were learned from
    lexicon: Lexicon
    table: TranslationTable
    ngram: NgramModel
    weights: DerivationFeatures


class LearnedSystem(RecordSystem):
    def __init__(self, system: str, grammar: Grammar, parameters: Parameters) -> None:
        super().__init__(system, grammar)
        self.parameters = parameters
        self._method = METHODS[system]
        self._language_model = LanguageModel(parameters.ngram)

    def __reduce__(self) -> tuple[object, ...]:
        """Send other processes the parameters, and not the caches."""
        return LearnedSystem, (self.system, self.grammar, self.parameters)

    @property
    def learned_rules(self) -> LearnedRules:
        own = self.parameters
        return LearnedRules(own.rows, sum(map(len, own.table.values())), own.weights._asdict())

    @cached_property
    def chart(self) -> ChartDecoder:
        return ChartDecoder(self.parameters.table, self._language_model)

    def describe(self, records: Sequence[Record]) -> str:
        meaning = represent(records, self.grammar, self._method.nested)
        table, weights = self.parameters.table, self.parameters.weights
        if self._method.synchronous:
            words = self.chart.decode(meaning, self.symbols(meaning.parts), weights)[0].words
        else:
            symbols = self.symbols(meaning.parts if self._method.nested else meaning.facts)
            words, _ = phrases.decode(symbols, table, self._language_model, weights)
        # If the corpus taught nothing about this input, its values are better than silence.
        if text := self.text(words or [Copy.of(fact) for fact in meaning.facts]):
            return text
        raise NoRealisationError("The input has no values to describe.")

    def symbols(self, parts: Sequence[Fact | str]) -> list[str]:
        return [p if isinstance(p, str) else self.parameters.lexicon.symbol(p) for p in parts]

    def text(self, words: Sequence[str]) -> str:
        """The words as a text. "a" or "an" is chosen for a value, if the corpus has both."""
        counts = self.parameters.ngram.counts
        return self.parameters.lexicon.text(words, a_an=("a",) in counts and ("an",) in counts)
