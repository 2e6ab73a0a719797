"""Features of the numbers that a choice is about to print, and of the current item of a list."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expressions.data import amount_of, plain_digits
from pcru_studio.engine.expressions.registry import FUNCTIONS
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.terms import Computed, Nonterminal, Repeat
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.graph import reachable

# House styles turn at round numbers, which a corpus's quantiles would miss.
_CUTS = [*range(14), 15, 16, 20, 21, 25, 30, 40, 50, 60, 70, 80, 90, 100, 101, 200, 500]
_CUTS += [10**power for power in (3, 4, 5, 6, 9, 12)]
_FRACTIONS = [Decimal(cut) for cut in ("0.01", "0.02", "0.05", "0.1", "0.2", "0.5")]
_MOST_VALUES = 4  # a choice that leads to more is not about any one of them
_LONGEST_CELL = 40


class ValueFeatures:
    """A grammar with no expressions has none of these."""

    def __init__(self, use: DataUse) -> None:
        self._use = use
        self.printed = cache(self._find_printed)

    def of(
        self, relation: str, arguments: Sequence[Value | None], scope: RecordScope | None
    ) -> tuple[str, ...]:
        if not self._use.grammar.has_expressions:
            return ()
        found: list[str] = []
        for at, value in enumerate(arguments, 1):
            if value and not isinstance(value.key, str):
                found += _sizes(f"argument {at}", Decimal(value.key))
        for expression in self.printed(relation) if scope else ():
            with suppress(PcruError):
                if (
                    scope
                    and (amount := amount_of(self._use.evaluator.value(expression, scope)))
                    is not None
                ):
                    found += (
                        f"{expression} = {plain_digits(amount, 6)}",
                        *_sizes(str(expression), amount),
                    )
        if scope and scope.outer:
            cells = scope.cells.items()
            found += (
                f"item.{name} = {cell}" for name, cell in cells if 0 < len(cell) <= _LONGEST_CELL
            )
        return tuple(found)

    def _find_printed(self, relation: str) -> list[ex.Expression]:
        """The values that a relation prints for its own record, without their formats."""
        grammar = self._use.grammar

        def calls(name: str) -> Iterator[str]:
            rights = (rule.right for rule in grammar.rules_of(name))
            return (
                item.relation for right in rights for item in right if type(item) is Nonterminal
            )

        for names in reachable([relation], calls), [relation]:
            items = (
                item for name in names for rule in grammar.rules_of(name) for item in rule.right
            )
            used = (v for item in items if not isinstance(item, Repeat) for v in item.variables())
            own = (each for each in used if isinstance(each, Computed) and not each.reads)
            found = list(dict.fromkeys(_unformatted(each.expression) for each in own))
            if len(found) <= _MOST_VALUES:
                return found
        return []


def _unformatted(expression: ex.Expression) -> ex.Expression:
    while isinstance(expression, ex.FunctionCall) and FUNCTIONS[expression.function].says:
        expression = expression.parts[0]
    return expression


def _sizes(name: str, amount: Decimal) -> Iterator[str]:
    is_whole = amount == int(amount)
    yield f"{name} is {'whole' if is_whole else 'a fraction'}"
    for cut in _CUTS if is_whole else (*_FRACTIONS, *_CUTS):
        yield f"{name} {'≥' if amount >= cut else '<'} {cut}"
