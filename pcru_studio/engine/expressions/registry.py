"""The registry of functions. The loader, the editor, raw parsing and the manual all read it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, NamedTuple, TypeVar

from pcru_studio.engine.errors import InputError
from .data import (
    MAX_DIGITS,
    DataString,
    Datum,
    as_list,
    as_moment,
    as_number,
    as_text,
    as_truth,
    misfit,
    settled,
)

ValueKind = Literal["number", "places", "text", "date", "truth", "list", "record", "any"]

_Run = TypeVar("_Run", bound=Callable[..., Any])


class FunctionParameter(NamedTuple):
    name: str
    kind: ValueKind
    optional: bool = False  # the function's own default then stands
    choices: tuple[str, ...] = ()  # strings to offer
    items: ValueKind = "any"  # of a list


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[FunctionParameter, ...]
    gives: ValueKind
    help: str
    example: str  # with constants alone
    result: str  # of the example, in English
    run: Callable[..., Datum | str | int]  # takes the language, then each argument by its kind
    repeats: bool = False  # the last parameter may be given any number of times
    takes_missing: bool = False  # otherwise a missing argument gives the missing value
    is_lazy: bool = False  # each argument comes as a function that computes it
    says: bool = False  # printing the result says the first argument
    # First arguments that between them give every shape of result, for parsing with no data.
    samples: Sequence[str] = ()

    @property
    def signature(self) -> str:
        names = [f"{p.name}?" if p.optional else p.name for p in self.parameters]
        return f"{self.name}({', '.join([*names, '…'] if self.repeats else names)})"

    @property
    def least(self) -> int:
        return sum(not parameter.optional for parameter in self.parameters)

    def parameter(self, position: int) -> FunctionParameter:
        return self.parameters[min(position, len(self.parameters) - 1)]

    def call(self, arguments: Sequence[Datum], language: str) -> Datum:
        if not self.takes_missing and None in arguments:
            return None
        given = [_as_kind(a, self.parameter(at).kind, language) for at, a in enumerate(arguments)]
        try:
            result = self.run(language, *given)
        except InputError as error:
            first = arguments[0]
            column = first.column if isinstance(first, DataString) else ""
            if not column or str(error).startswith(column):
                raise
            raise InputError(f"{self.name}({column}): {error}") from None
        if isinstance(result, str):
            return DataString(result) if result else None
        return (
            result if isinstance(result, bool) or not isinstance(result, int) else Decimal(result)
        )


FUNCTIONS: dict[str, Function] = {}


def function(
    name: str,
    *parameters: FunctionParameter,
    gives: ValueKind,
    help: str,
    example: tuple[str, str],
    **options: Any,
) -> Callable[[_Run], _Run]:
    def register(run: _Run) -> _Run:
        FUNCTIONS[name] = Function(name, parameters, gives, help, *example, run, **options)
        return run

    return register


def _as_kind(datum: Datum, kind: ValueKind, language: str) -> object:
    match kind:
        case "number":
            return settled(as_number(datum))
        case "places":
            places = as_number(datum)
            if places != int(places) or abs(places) > MAX_DIGITS:
                raise misfit(datum, f"a whole number of places, up to {MAX_DIGITS}")
            return int(places)
        case "text":
            return as_text(datum, language)
        case "date":
            return as_moment(datum, language)
        case "truth":
            return as_truth(datum)
        case "list":
            return as_list(datum)
    return datum
