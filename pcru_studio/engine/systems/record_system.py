"""The base class of the systems that generate from records, with no rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Self

from pcru_studio.engine.errors import InputError, require_known
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.input_line import InputLine
from pcru_studio.engine.model.generator import Input, Model
from pcru_studio.engine.model.modes import ALL_MODES
from pcru_studio.engine.model.realisation import Realisation
from pcru_studio.engine.records.readers import Record
from .registry import no_variants


class RecordSystem(ABC):
    """Reads an input by the grammar's `input` line, and gives it one text, whatever the mode."""

    rule_model = None

    def __init__(self, system: str, grammar: Grammar) -> None:
        self.system = system
        self.grammar = grammar
        self.line = input_line(grammar)
        self._untrained = Model(grammar)

    @abstractmethod
    def describe(self, records: Sequence[Record]) -> str: ...

    def with_grammar(self, grammar: Grammar) -> Self:
        return self

    def form(self, input: Input) -> Form:
        return self._untrained.form(input)

    def generate(self, input: Input, mode: str = "greedy", seed: int = 0) -> str:
        require_known("mode", mode, ALL_MODES)
        if not (records := self._untrained.checked_form(input).records):
            raise InputError(
                f"{self.system} has no rules to expand a sentential form with. "
                f"Give it an input for the {self.line.reader} reader."
            )
        return self.describe(records)

    def variants(self, input: Input, count: int) -> list[str]:
        raise no_variants(self)

    def realise(self, input: Input, mode: str = "greedy", seed: int = 0) -> Realisation:
        """The text with no trace, since no rule of the grammar made it."""
        return Realisation(self.generate(input, mode, seed))


def input_line(grammar: Grammar) -> InputLine:
    if grammar.input is None:
        raise InputError(
            "This system generates from records, and the grammar has no input line to read them "
            "with. Add one, such as: input slots -> Text(name)"
        )
    return grammar.input
