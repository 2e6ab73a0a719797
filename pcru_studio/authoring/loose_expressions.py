"""An expression that a user has typed outside the grammar, read with the grammar's definitions."""

from functools import lru_cache

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expressions.registry import ValueKind
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import Expression
from pcru_studio.engine.syntax.definitions import read_definitions
from pcru_studio.engine.syntax.expression_builder import Definitions, ExpressionBuilder
from pcru_studio.engine.syntax.expression_parser import parse_expression
from pcru_studio.engine.syntax.literals import LiteralError
from pcru_studio.engine.syntax.nodes import MistakeError
from pcru_studio.engine.syntax.statements import read_document


def read_expression(grammar: Grammar, text: str, kind: ValueKind = "truth") -> Expression:
    text = " ".join(text.strip().splitlines())
    try:
        builder = ExpressionBuilder(_definitions(grammar), None)
        return builder.of_kind(parse_expression(text, 0, len(text)), kind, "A condition").expression
    except (MistakeError, LiteralError) as error:
        message = error.mistake.message if isinstance(error, MistakeError) else error.message
        raise InputError(f"{text} cannot be read. {message}") from None
    except RecursionError:
        raise InputError("The condition is nested too deeply.") from None


@lru_cache(maxsize=2)
def _definitions(grammar: Grammar) -> Definitions:
    opener = grammar.files.__getitem__
    return read_definitions(read_document(*next(iter(grammar.sources.items())), opener), opener)
