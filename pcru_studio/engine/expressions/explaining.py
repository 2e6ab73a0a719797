"""Why a condition is false, or a value missing, in the words of the rule."""

from collections.abc import Iterator

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import Expression
from pcru_studio.engine.records.fields import key_of
from .data import as_list, is_present, shown
from .evaluator import Evaluator, Variables
from .registry import FUNCTIONS
from .scope import RecordScope

_MOST_VALUES = 4


class Explainer:
    """Explains expressions for one record, and one binding of a rule's variables."""

    def __init__(self, grammar: Grammar, scope: RecordScope, variables: Variables) -> None:
        self._evaluator, self._lets = Evaluator(grammar), grammar.lets
        self._grammar = grammar
        self._scope, self._variables = scope, variables

    def why_false(self, condition: Expression) -> str:
        """As in "growth > 0 is false: growth = -0.02"."""
        while isinstance(condition, ex.Logic) and condition.operators[0] == "and":
            holds = self._evaluator.holds
            condition = next(
                p for p in condition.parts if not holds(p, self._scope, self._variables)
            )
        if not isinstance(condition, ex.Relating | ex.Logic | ex.Not | ex.FunctionCall):
            if not self._is_there(condition):
                return self.why_missing(condition)
            if not isinstance(condition, ex.Bracketed):
                return f"{condition} is false"
        facts = list(dict.fromkeys(map(self.fact, _terms(condition))))
        return f"{condition} is false" + (": " + ", ".join(facts[:_MOST_VALUES]) if facts else "")

    def fact(self, expression: Expression) -> str:
        """As in "growth = -0.02", or why it has no value."""
        try:
            found = self._evaluator.value(expression, self._scope, self._variables)
        except PcruError as error:
            return str(error).removesuffix(".")
        return self.why_missing(expression) if found is None else f"{expression} = {shown(found)}"

    def why_missing(self, expression: Expression) -> str:
        cause = self._cause(expression)
        is_own = cause.startswith(f"{expression} is ")
        return cause if is_own else f"{expression} is missing, as {cause}"

    def _cause(self, expression: Expression) -> str:
        if self._evaluator.value(expression, self._scope, self._variables) is not None:
            return f"{expression} is an empty list"
        if isinstance(expression, ex.FieldName) and not expression.stored:
            outer = self._scope.outer
            if outer and is_present(self._evaluator.value(expression, outer)):
                return f"{expression} is missing in this item (outer.{expression} is the record's)"
            if let := self._lets.get(key_of(expression)):
                home = Explainer(self._grammar, self._scope.record_for(let), {})
                return home._cause(let.expression)
        path = ex.field_path(expression)
        if not path or (path[1:] and key_of(path[0]) in self._lets):
            clause = isinstance(expression, ex.ListClause)
            for part in expression.operands[:1] if clause else expression.operands:
                if not self._is_there(part):
                    return self._cause(part)
        match expression:
            case ex.Lookup(table, key):
                keys = as_list(self._evaluator.value(key, self._scope, self._variables))
                lacking = (each for each in keys if not self._evaluator.row(table, each))
                return f"the table {table} has no row for {shown(next(lacking))}"
            case ex.Index(of, at) if not isinstance(of, ex.Lookup):
                size = len(as_list(self._evaluator.value(of, self._scope, self._variables)))
                return f"{of} has no item {self._shown(at)}, but {size} in all"
            case ex.Member(ex.Lookup(table, key), column):
                return f"the table {table} has no {column} for {self._shown(key)}"
            case ex.Arithmetic():
                return f"{expression} divides by zero"
        return f"{expression} is missing"

    def _is_there(self, expression: Expression) -> bool:
        return is_present(self._evaluator.value(expression, self._scope, self._variables))

    def _shown(self, expression: Expression) -> str:
        return shown(self._evaluator.value(expression, self._scope, self._variables))


def _terms(condition: Expression) -> Iterator[Expression]:
    """The values that a condition tests, apart from constants."""
    tests = (
        isinstance(condition, ex.FunctionCall) and FUNCTIONS[condition.function].gives == "truth"
    )
    if tests or isinstance(condition, ex.Relating | ex.Logic | ex.Not | ex.Bracketed | ex.ListOf):
        for part in condition.operands:
            yield from _terms(part)
    elif any(isinstance(part, ex.FieldName | ex.VariableName) for part in condition.walk()):
        yield condition
