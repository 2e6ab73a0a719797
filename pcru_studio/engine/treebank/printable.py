"""What an expression could print, for parsing a text with no data."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

import regex

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expressions.data import DataString, Datum, as_text
from pcru_studio.engine.expressions.formats import decimal_mark
from pcru_studio.engine.expressions.number_words import forms, read_words
from pcru_studio.engine.expressions.registry import FUNCTIONS, Function
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import Expression
from pcru_studio.engine.grammar.placeholder import ValueFormat, Vocabulary
from pcru_studio.engine.grammar.value_set import ValueSet
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.records.fields import key_of, names_by_key
from pcru_studio.engine.syntax.expression_builder import constant_datum

_MOST_TOKENS = 120  # a number of 100 digits, in groups or in words
_WORDS = {"words": False, "ordinal_words": True}  # whether each is an ordinal
_DIGITS = regex.compile(r"\d+(?:[.,]\d+)*")
_GROUPED = regex.compile(r"#(?:\.#)?(?: (?:[,.'] )?#(?:\.#)?)+")
_SAME_LETTERS = ("lower", "upper", "capital", "as_is")  # matching ignores what these change
_PLAIN_NUMBERS = ("1", "-1", "1.5", "-1.5")


@dataclass(frozen=True)
class Printable(ValueFormat):
    """Any words. `name` is the expression, for saying what was expected."""

    name: str = ""

    def read(self, keys: tuple[str, ...], vocabulary: Vocabulary) -> list[Value] | None:
        return None if keys else []

    def most_tokens(self, values: ValueSet, vocabulary: Vocabulary) -> int:
        return 1 << 30


@dataclass(frozen=True)
class _OneOf(Printable):
    texts: frozenset[tuple[str, ...]] = frozenset()
    longest: int = 0

    def read(self, keys: tuple[str, ...], vocabulary: Vocabulary) -> list[Value] | None:
        return None if keys in self.texts else []

    def most_tokens(self, values: ValueSet, vocabulary: Vocabulary) -> int:
        return self.longest


@dataclass(frozen=True)
class _Shaped(Printable):
    """Tokens that are a sample's, but for their digits."""

    shapes: frozenset[str] = frozenset()
    is_exact: bool = False  # a lone whole number in it is the value

    def read(self, keys: tuple[str, ...], vocabulary: Vocabulary) -> list[Value] | None:
        if _shape(keys) not in self.shapes:
            return []
        found = regex.fullmatch(r"(-?\d+)\D*", " ".join(keys)) if self.is_exact else None
        return [Value(int(found[1]), found[1])] if found else None

    def most_tokens(self, values: ValueSet, vocabulary: Vocabulary) -> int:
        return _MOST_TOKENS


@dataclass(frozen=True)
class _InWords(Printable):
    ordinal: bool = False
    forms: tuple[str, ...] = ("",)
    language: str = "en"

    def read(self, keys: tuple[str, ...], vocabulary: Vocabulary) -> list[Value] | None:
        for form in self.forms if keys and not {keys[0], keys[-1]} & {"-", ","} else ():
            with suppress(PcruError):
                if (found := read_words(keys, self.ordinal, form, self.language)) is not False:
                    return None if found is True else [Value(found, str(found))]
        return []

    def most_tokens(self, values: ValueSet, vocabulary: Vocabulary) -> int:
        return _MOST_TOKENS


def printable(expression: Expression, grammar: Grammar, vocabulary: Vocabulary) -> Printable:
    name, expression = str(expression), _defined(expression, grammar)
    language = grammar.language

    def shaped(texts: Sequence[str], is_exact: bool = False) -> Printable:
        shapes = frozenset(_shape(vocabulary.keys(text)) for text in texts)
        return _Shaped(name, shapes, is_exact) if shapes else Printable(name)

    def one_of(texts: Sequence[str]) -> Printable:
        keys = frozenset(filter(None, map(vocabulary.keys, texts)))
        return _OneOf(name, keys, max(map(len, keys), default=0))

    numbers = [text.replace(".", decimal_mark(language)) for text in _PLAIN_NUMBERS]
    if isinstance(expression, ex.Member | ex.Index):
        expression = replace(expression, of=_defined(expression.of, grammar))
    match expression:
        case ex.Constant():
            return one_of([as_text(constant_datum(expression), language)])
        case ex.Member(ex.Lookup(table), column):
            lexicon = grammar.tables[table]
            at = lexicon.columns.index(names_by_key(lexicon.columns)[key_of(column)])
            return one_of([row[at] for row in lexicon.rows.values()])
        case ex.Index(ex.Lookup(table)):
            return one_of([cell for row in grammar.tables[table].rows.values() for cell in row])
        case ex.Arithmetic() | ex.Negative():
            return shaped(numbers)
        case ex.Relating() | ex.Logic() | ex.Not():
            return one_of(["true", "false"])
        case ex.FunctionCall(parts, function) if function in _WORDS:
            form = constant_datum(parts[1]) if parts[1:] else DataString("")
            tried = (form.text,) if isinstance(form, DataString) else ("", *forms(language))
            return _InWords(name, _WORDS[function], tried, language)
        case ex.FunctionCall(parts, function) if FUNCTIONS[function].samples:
            is_exact = function in ("number", "ordinal") and decimal_mark(language) == "."
            return shaped(
                _samples(FUNCTIONS[function], parts, language), is_exact and not parts[1:]
            )
        case ex.FunctionCall(_, function) if FUNCTIONS[function].gives == "number":
            return shaped(numbers)
    return Printable(name)


def read_back(expression: Expression) -> str:
    """The variable whose value a match of the expression may give, as in `{words(Many)}`."""
    match expression:
        case ex.FunctionCall((ex.VariableName(name), *_), function) if FUNCTIONS[function].says:
            return name
    return ""


def _defined(expression: Expression, grammar: Grammar) -> Expression:
    while True:
        match expression:
            case ex.FieldName(stored=False) if key_of(expression) in grammar.lets:
                expression = grammar.lets[key_of(expression)].expression
            case ex.Bracketed((inner,)):
                expression = inner
            case ex.FunctionCall((inner,), function) if function in _SAME_LETTERS:
                expression = inner
            case _:
                return expression


def _samples(function: Function, parts: Sequence[Expression], language: str) -> list[str]:
    """What a call prints for the function's samples; nothing if its settings are unknown."""
    settings: list[list[Datum]] = []
    for at, part in enumerate(parts[1:], 1):
        if (given := constant_datum(part)) is not None:
            settings.append([given])
        elif function.parameter(at).kind == "places":
            settings.append([DataString("0"), DataString("2")])
        else:
            return []
    texts = []
    for sample, others in product(function.samples, product(*settings)):
        with suppress(PcruError):
            texts.append(as_text(function.call([DataString(sample), *others], language), language))
    return texts


def _shape(keys: Sequence[str]) -> str:
    """Tokens with # for digits. A number in several tokens has the shape of a fraction."""
    marked = _DIGITS.sub(lambda digits: "#" if digits[0].isdecimal() else "#.#", " ".join(keys))
    return _GROUPED.sub("#.#", marked)
