"""What an expression comes to for one input: the values in a hover."""

from collections.abc import Sequence
from itertools import islice, pairwise

import regex

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError, Span
from pcru_studio.engine.expressions.evaluator import Evaluator
from pcru_studio.engine.expressions.explaining import Explainer
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import NEIGHBOURS, OUTER, Expression, FieldName
from pcru_studio.engine.grammar.terms import UNTYPED, Variable
from pcru_studio.engine.syntax.expression_builder import Definitions, ExpressionBuilder, Typed
from pcru_studio.engine.syntax.expression_parser import parse_expression
from pcru_studio.engine.syntax.literals import LiteralError
from pcru_studio.engine.syntax.nodes import MistakeError, Node
from pcru_studio.engine.syntax.statements import Statement, parse_file
from pcru_studio.engine.syntax.types import type_of
from .grammar_lines import LONGEST_LINE
from .line_parts import line_parts, name_key
from .row_uses import RowUse, RowUses

MOST_SHOWN = 3  # of the items or bindings that an input gives a rule
MOST_TRIED = 2_000

_ROOTS = ("placeholder", "when", "says", "let", "say")  # whose children are whole expressions
_NO_VALUE = ("OPERATOR", "KEYWORD", "FUNCTION", "NUMBER", "STRING")


def has_values(line: str, statement: str, column: int) -> bool:
    """Whether a cursor touches something that may have a value. It needs no grammar."""
    parts = line_parts(line, statement) if len(line) <= LONGEST_LINE else []
    return statement != "table" and any(
        part.start < column <= part.end + 1
        and (
            part.in_expression
            or part.kind in ("field", "variable")
            or part.text in ("{", "when", "says")
        )
        for part in parts
    )


def row_values(
    grammar: Grammar, file: str, number: int, column: int, row: Row, as_form: bool = False
) -> list[str]:
    """Lines such as "growth = -0.02", for the part at a cursor and the expression around it."""
    statements = parse_file(file, grammar.sources[file]).statements
    found = ((s, line) for s in statements for line in s.lines if line.number == number)
    if not (place := next(found, None)):
        return []
    statement, line = place
    # A cursor at the end of a name is still on it.
    after_name = regex.match(
        r"[\w`]\W?$", grammar.sources[file].split("\n")[number - 1][max(column - 2, 0) : column]
    )
    path = _path(line.node, column - 1 - bool(after_name))
    nodes = _asked(path, statement.kind)
    if not nodes:
        return []
    own = name_key(line.node.children[0].text) if statement.kind == "let" else ""
    rule = _rule_at(grammar, statement, Span(file, number, column, number, column))
    values = _Values(grammar, rule, own)
    try:
        uses = RowUses(grammar, row, as_form)
        if not (around := values.of_statement(uses)):
            return ["This input does not lead to this rule."]
        if not (around := values.within(around, path, uses)):
            return ["The list has no items."]
        return values.lines(list(map(values.built, nodes)), around)
    except PcruError as error:
        return [str(error)]
    except (LiteralError, MistakeError):  # as for a table's name alone
        return []


def _rule_at(grammar: Grammar, statement: Statement, at: Span) -> int | None:
    """The statement's alternative at a place or, on its left side, the first."""
    lines = {line.number for line in statement.lines}
    own = [i for i, s in enumerate(grammar.spans) if s.file == at.file and s.end_line in lines]
    begun = [
        i for i in own if (grammar.spans[i].line, grammar.spans[i].column) <= (at.line, at.column)
    ]
    return begun[-1] if begun else next(iter(own), None)


def _path(node: Node, offset: int) -> list[Node]:
    """The nodes that hold an offset, the outermost first."""
    path = [node] if node.start <= offset < node.end else []
    while path:
        inner = (n for n in (*node.guard, *node.children) if n.start <= offset < n.end)
        if not (found := next(inner, None)):
            break
        path.append(node := found)
    return path


def _asked(path: Sequence[Node], statement: str) -> list[Node]:
    """The smallest part of a path that has a value, and the whole expression."""
    if not path:
        return []
    last = path[-1]
    if last.kind in ("placeholder", "when", "says", "let"):
        return list(last.children[last.kind == "let" :])
    if path[0].kind == "let" and last is path[0].children[0]:
        return [path[0].children[1]]
    for above, whole in reversed(list(pairwise(path))):
        in_heading = above.kind == "repeat" and whole is not above.children[-1]
        if in_heading and above.children[2:]:
            whole = above.children[1]
        elif _is_about_items(above, whole):
            # After `by`, a minus sign only reverses the order.
            whole = whole.children[0] if whole.kind == "negative" else whole
        elif not (above.kind in _ROOTS or (statement == "input" and _is_source(above, whole))):
            continue
        inner = [pair for pair in pairwise(path) if whole.start <= pair[1].start < whole.end]
        valued = (node for parent, node in reversed(inner) if _has_value(parent, node, whole))
        part = next(valued, whole)
        return [whole] if part is whole else [part, whole]
    return [last] if last.kind == "VARIABLE" and statement == "rule" else []


def _is_about_items(above: Node, node: Node) -> bool:
    parts = above.children
    return above.kind == "clause" and parts[1].text != "first" and node in parts[2:]


def _is_source(above: Node, node: Node) -> bool:
    return above.kind in ("template", "each") and node.kind in ("FIELD", "difference")


def _has_value(parent: Node, node: Node, whole: Node) -> bool:
    if node.kind in _NO_VALUE or node.end > whole.end or node.kind == "placeholder":
        return False
    is_first = node is parent.children[0] if parent.children else False
    if parent.kind == "member":
        return is_first and node.text.split(".")[-1].strip() not in (OUTER, *NEIGHBOURS)
    return not (parent.kind == "index" and is_first and node.kind == "FIELD")


class _Values:
    def __init__(self, grammar: Grammar, rule: int | None, own: str) -> None:
        self._grammar, self._rule, self._own = grammar, rule, own
        self._let = grammar.lets.get(own)
        self._evaluator = Evaluator(grammar)
        lets = {key: Typed(let.expression) for key, let in grammar.lets.items()}
        self._definitions = Definitions(grammar.language, lets, grammar.tables)

    def built(self, node: Node) -> Expression:
        is_rule = self._rule is not None
        if not is_rule:  # the input line has a syntax of its own for fields
            node = parse_expression(node.text, 0, len(node.text))
        builder = ExpressionBuilder(
            self._definitions, self._variable if is_rule else None, self._own
        )
        return builder.build(node).expression

    def _variable(self, node: Node) -> Variable:
        return Variable(node.text, type_of(node.text, self._grammar.types) or UNTYPED)

    def of_statement(self, uses: RowUses) -> list[RowUse]:
        if self._let:
            return uses.of_let(self._let)
        return uses.of_records() if self._rule is None else uses.of_rule(self._rule)

    def within(self, around: list[RowUse], path: Sequence[Node], uses: RowUses) -> list[RowUse]:
        """The records at the end of a path, which may go into lists."""
        for above, node in pairwise(path):
            parts = above.children
            if above.kind == "repeat" and node is parts[-1] and parts[2:]:
                around = uses.of_items(around, self.built(parts[1]))
            elif _is_about_items(above, node):
                around = uses.of_items(around, self.built(parts[0]))
            elif above.kind == "each" and node is not parts[0]:
                separators = [part.children[0].text for part in parts if part.kind == "separator"]
                text = f"split({parts[0].text}, {separators[0]})" if separators else parts[0].text
                around = uses.of_items(around, self.built(above._replace(text=text)), inherit=True)
        return around

    def lines(self, expressions: Sequence[Expression], around: list[RowUse]) -> list[str]:
        told: dict[tuple[str, ...], RowUse] = {}
        for use in islice(around, MOST_TRIED):
            facts = tuple(self._facts(expressions, use))
            told.setdefault(facts, use)
        if len(told) == 1 and around[1:]:
            return list(next(iter(told)))
        shown = list(told.items())[:MOST_SHOWN]
        lines = [
            f"{use.label}: {fact}".removeprefix(": ") for facts, use in shown for fact in facts
        ]
        more = len(told) - len(shown)
        return lines + [f"and {more:,}{' or' * (len(around) > MOST_TRIED)} more"] * bool(more)

    def _facts(self, expressions: Sequence[Expression], use: RowUse) -> list[str]:
        said = [self._fact(expression, use) for expression in expressions]
        # "growth > 0 is false: growth = -0.02" has said the first already.
        return said[1:] if len(said) == 2 and said[1].endswith(said[0]) else said

    def _fact(self, expression: Expression, use: RowUse) -> str:
        explainer = Explainer(self._grammar, use.scope, use.variables)
        try:
            found = self._evaluator.value(expression, use.scope, use.variables)
            if isinstance(found, bool):
                return f"{expression} is true" if found else explainer.why_false(expression)
        except PcruError as error:
            return str(error).removesuffix(".")
        if self._let and expression == self._let.expression:
            expression = FieldName(self._let.name)
        return explainer.fact(expression)
