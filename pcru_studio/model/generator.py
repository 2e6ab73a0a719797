"""A pCRU generator: a base generator with its decision-maker and n-gram model."""

import json
import threading
from collections.abc import Mapping
from dataclasses import dataclass

from pcru_studio.corpus.rows import Row
from pcru_studio.errors import NoRealisationError
from pcru_studio.expansion.expander import Expander, Expansion
from pcru_studio.expansion.forms import Form
from pcru_studio.forest.packed import Tree
from pcru_studio.forest.pin import pin
from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.model.modes import Modes
from pcru_studio.model.ngram import NgramModel
from pcru_studio.model.realisation import Forced, Realisation, text_of, trace
from pcru_studio.model.rule_counts import RuleCounts

Input = str | Mapping[str, object] | Row | Form


@dataclass(frozen=True)
class Training:
    """How a model was trained, and on how many rows of each status."""

    raw: bool = False
    full: int = 0
    partial: int = 0
    none: int = 0


class Model:
    """Generates texts. Without counts, it goes by the rules' weights. Threads may share it."""

    def __init__(
        self,
        grammar: Grammar,
        counts: RuleCounts | None = None,
        ngram: NgramModel | None = None,
        training: Training | None = None,
    ) -> None:
        self.grammar = grammar
        self.counts = counts or RuleCounts(grammar, [0.0] * len(grammar.rules))
        self.ngram = ngram or NgramModel(2, {})
        self.training = training
        self.expander = Expander(grammar)
        self._modes: Modes | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[object, ...]:
        """Other processes get the parameters, and not the caches."""
        return Model, (self.grammar, self.counts, self.ngram, self.training)

    def generate(self, input: Input, mode: str = "greedy", seed: int = 0) -> str:
        """The text for an input: a string for the grammar's reader, a row, or a dict of fields."""
        with self._lock:
            expansion, _, tree = self._derive(input, mode, seed, {})
            return text_of(expansion.space, tree)

    def realise(
        self, input: Input, mode: str = "greedy", seed: int = 0, forced: Forced | None = None
    ) -> Realisation:
        """The same text as `generate` gives, with the choices that made it."""
        with self._lock:
            expansion, modes, tree = self._derive(input, mode, seed, forced or {})
            return trace(expansion, tree, modes.odds)

    def form(self, input: Input) -> Form:
        forms = self.expander.forms
        if isinstance(input, Form):
            return input
        if isinstance(input, Row):
            return forms.of_row(input)
        if isinstance(input, str):
            return forms.read(input)
        cells = {name: "" if value is None else str(value) for name, value in input.items()}
        return forms.read(json.dumps(dict(input), default=str), cells)

    def _derive(
        self, input: Input, mode: str, seed: int, forced: Forced
    ) -> tuple[Expansion, Modes, Tree]:
        expansion = self.expander.expand(self.form(input))
        space, forest = expansion.space, expansion.forest
        if self._modes is None or self._modes.space is not space:
            self._modes = Modes(space, self.counts, self.ngram)
        if forced:
            rules = self.grammar.rules
            pinned = pin(
                forest,
                forced,
                lambda at, label: at not in forced or rules[space.rule(label)].text == forced[at],
            )
            if pinned is None:
                raise NoRealisationError("No derivation of this input makes the forced choices.")
            forest = pinned
        # The form is part of the seed, so that a batch varies and yet no row depends on another.
        sampled = f"{seed} {expansion.form}" if mode in ("roulette", "random") else ""
        return expansion, self._modes, self._modes.choose(mode, forest, sampled)
