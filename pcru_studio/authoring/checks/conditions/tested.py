"""The values that a grammar's conditions test, and which of their samples are likely."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cache, cached_property
from typing import Literal, NamedTuple

from pcru_studio.authoring.checks.field_uses import TOP, FieldPath, FieldUses, Holders, holder_of
from pcru_studio.engine.expansion.argument_reader import ArgumentReader
from pcru_studio.engine.expressions.data import DataString, plain_digits
from pcru_studio.engine.expressions.formats import plural_category
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import Expression, FieldName
from pcru_studio.engine.grammar.lexicon import text_key
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.records.fields import key_of, names_by_key
from .samples import MISSING_BIT, OTHER_BIT, Samples

OPPOSITES = {"yes": "no", "no": "yes", "true": "false", "false": "true", "y": "n", "n": "y"}
POSITIONS = ("only", "first", "middle", "last")

_MOST_CELLS = 30  # of a table's column that no condition names
_ROUNDED = ("percent", "money", "round", "floor", "ceiling")  # so the argument has fractions
_WHOLE = ("count", "floor", "ceiling", "days")


class PassedValue(NamedTuple):
    """An argument that the data decides, and how it is read."""

    value: "TestedValue"
    reader: ArgumentReader
    is_computed: bool


Argument = Value | PassedValue | None
"""None is a free variable's value, of which nothing is known."""

Bindings = Mapping[str, Argument]


class TestedValue:
    """An expression in one record: its value, its truth, or the order of its two sides."""

    def __init__(
        self,
        grammar: Grammar,
        uses: FieldUses,
        expression: Expression,
        within: "TestedValue | None",
        bindings: Bindings,
        aspect: Literal["value", "truth", "order"],
    ) -> None:
        self._grammar, self._uses = grammar, uses
        self.written, self.expression = expression, unwrapped(expression, grammar)
        self.within, self.bindings, self.aspect = within, bindings, aspect  # within a list's item
        self.is_input_each = False
        # What the conditions say of it, all of which is noted before `samples` is asked for:
        self.numbers: set[Decimal] = set()
        self.strings: dict[str, str] = {}
        self.is_ordered = False  # by `<` or `>`
        self.may_be_missing = self.may_be_negative = self.may_be_fraction = False

    def note(self, constant: Decimal | str) -> Decimal | DataString:
        """Name a constant. A string that spells a number is that number."""
        datum = DataString(constant) if isinstance(constant, str) else constant
        if isinstance(datum, DataString):
            if datum.amount is None or plain_digits(datum.amount) != datum.text:
                self.strings.setdefault(text_key(datum.text), datum.text)
                return datum
            datum = datum.amount
        self.numbers.add(datum)
        self.may_be_negative |= datum < 0
        self.may_be_fraction |= datum != int(datum)
        return datum

    @cached_property
    def holders(self) -> Holders:
        if (source := self.within) is None:
            return TOP
        own = holder_of(source.paths[0])._replace(inherits=source.is_input_each)
        return (*source.holders, own)

    @cached_property
    def paths(self) -> tuple[list[FieldPath], list[FieldPath]]:
        """The fields that it is, and those that it is computed from, through arguments too."""
        own, read = self._uses.read_by(self.expression, self.holders)
        passed = (each.value for each in self.bindings.values() if isinstance(each, PassedValue))
        return own, [*read, *(path for value in passed for path in value.paths[1])]

    @property
    def function(self) -> str:
        return self.expression.function if isinstance(self.expression, ex.FunctionCall) else ""

    @cached_property
    def column(self) -> Mapping[str, str] | None:
        """Each cell by its row's key, if the value is from a column of a table."""
        member = self.expression
        if not isinstance(member, ex.Member):
            return None
        if not isinstance(row := unwrapped(member.of, self._grammar), ex.Lookup):
            return None
        table = self._grammar.tables[row.table]
        if (name := names_by_key(table.columns).get(key_of(member.field))) is None:
            return None
        at = table.columns.index(name)
        return {cells[0]: cells[at].strip() for cells in table.rows.values()}

    @cached_property
    def closed(self) -> list[str] | None:
        """All that it can be, if a table or the language says so."""
        if self.aspect != "value":
            return ["true", "false"] if self.aspect == "truth" else ["0", "1", "-1"]
        if self.function == "plural":
            return list(plural_examples(self._grammar.language))
        return None if self.column is None else list(dict.fromkeys(self.column.values()))

    @cached_property
    def samples(self) -> Samples:
        is_compared = bool(self.numbers or self.strings)
        if (closed := self.closed) is not None and is_compared:
            return self._closed_samples(closed)
        named = set(self.strings)
        is_position = self._key == "position" and bool(named) and named <= {*POSITIONS}
        is_yes_or_no = bool(named) and named <= {*OPPOSITES}
        for text in POSITIONS if is_position else map(OPPOSITES.get, sorted(named)):
            if text and (is_position or is_yes_or_no):
                self.note(text)
        samples = Samples(self.numbers, self.strings)
        if self.function == "count":
            samples.possible = samples.numbers_that(whole=True, least=0) or OTHER_BIT
        elif self.function == "abs":
            samples.possible &= ~samples.number_bits | samples.numbers_that(whole=False, least=0)
        likely = samples.string_bits | MISSING_BIT * self.may_be_missing
        if self.numbers:
            likely |= samples.numbers_that(whole=self._is_whole(), least=self._least())
        elif not (is_position or is_yes_or_no):
            likely |= OTHER_BIT
        samples.likely = likely & samples.possible
        return samples

    @property
    def _key(self) -> str:
        return key_of(self.expression) if isinstance(self.expression, FieldName) else ""

    def _closed_samples(self, closed: list[str]) -> Samples:
        for text in filter(None, closed[:_MOST_CELLS]):
            self.note(text)
        samples = Samples(self.numbers, self.strings)
        bits = {text: samples.bit(DataString(text) if text else None) for text in closed}
        samples.likely = sum({*bits.values(), MISSING_BIT * self.may_be_missing})
        samples.possible = samples.likely | MISSING_BIT
        if self.function == "plural":  # a category of fractions alone, as Polish has
            examples = plural_examples(self._grammar.language)
            samples.likely &= ~sum(bits[name] for name in examples if "." in examples[name])
        return samples

    def _is_whole(self) -> bool:
        """A number counts as whole until the grammar shows otherwise."""
        if self.function in _WHOLE:
            return True
        parts = list(expanded(self.expression, self._grammar))
        divides = any(isinstance(p, ex.Arithmetic) and "/" in p.operators for p in parts)
        averages = any(isinstance(p, ex.FunctionCall) and p.function == "mean" for p in parts)
        uses = (use for path in self.paths[1] for use in self._uses.by_path.get(path, ()))
        rounded = any(
            use.function in _ROUNDED
            or (use.function == "number" and _has_places(use.need.function))
            for use in uses
        )
        return not (self.may_be_fraction or divides or averages or rounded)

    def _least(self) -> int | None:
        """A number counts as 0 or more until the grammar shows otherwise."""
        if self._key in ("index", "count"):
            return 1 if self._key == "index" or self.within else 0
        parts = expanded(self.expression, self._grammar)
        subtracts = any(
            isinstance(part, ex.Negative) or "-" in getattr(part, "operators", ()) for part in parts
        )
        uses = (use for path in self.paths[0] for use in self._uses.by_path.get(path, ()))
        signed = any(use.function == "abs" or use.need.is_negated for use in uses)
        return None if self.may_be_negative or subtracts or signed else 0


def unwrapped(expression: Expression, grammar: Grammar) -> Expression:
    """An expression without its brackets, or what the `let` that it names stands for."""
    while True:
        if isinstance(expression, ex.Bracketed):
            expression = expression.parts[0]
        elif let := _let(expression, grammar):
            expression = let
        else:
            return expression


def expanded(expression: Expression, grammar: Grammar) -> list[Expression]:
    """The parts of an expression, and of each `let` that it uses."""
    parts, seen = list(expression.walk()), set()
    for part in parts:
        if (let := _let(part, grammar)) and id(let) not in seen:
            seen.add(id(let))
            parts += let.walk()
    return parts


@cache
def plural_examples(language: str) -> dict[str, str]:
    """A number of each of a language's plural categories, whole if there is one."""
    examples: dict[str, str] = {}
    for text in (*map(str, range(1, 121)), "0", "1000000", "1.5", "0.5", "2.1", "1.1"):
        examples.setdefault(plural_category(Decimal(text), language), text)
    return examples


def _let(expression: Expression, grammar: Grammar) -> Expression | None:
    if not isinstance(expression, FieldName) or expression.stored:
        return None
    let = grammar.lets.get(key_of(expression))
    return let.expression if let else None


def _has_places(call: ex.FunctionCall | None) -> bool:
    return call is not None and len(call.parts) > 1 and call.parts[1].text != "0"
