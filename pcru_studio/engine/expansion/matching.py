"""Finding the rules whose left sides match a symbol."""

from collections.abc import Sequence

from pcru_studio.engine.expressions.scope import blank_scope
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import NEVER, nonterminals
from pcru_studio.engine.grammar.values import Value
from .compiled import CompiledRule
from .data_rules import DataRule, FormRule
from .data_use import DataUse
from .forms import Form
from .rule_table import RuleTable


class Matcher:
    """A relation is compiled on first use."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.use = DataUse(grammar)
        self.with_otherwise = {r.left.relation for r in grammar.rules if r.is_otherwise}
        self.with_never = {rule.left.relation for rule in grammar.rules if NEVER in rule.marks}
        self._tables: dict[str, RuleTable] = {}

    def of_form(self, form: Form) -> FormRule:
        """An input's rule. One that came from no data gives its symbols a record with no fields."""
        if not self.use.reading:
            return FormRule(form.items)
        calls = list(nonterminals(form.items))
        pairs = zip(calls, form.scopes or [blank_scope()] * len(calls), strict=True)
        return FormRule(
            form.items, [s if c.relation in self.use.reading else None for c, s in pairs]
        )

    def patterns(self, relation: str) -> list[CompiledRule]:
        return self.table(relation).rules

    def match(self, relation: str, arguments: Sequence[Value | None]) -> list[CompiledRule]:
        """The rules that take some arguments (None is unbound). Repeated variables go unchecked."""
        table = self._tables.get(relation) or self.table(relation)
        return table.members(table.taking(arguments)) if arguments else table.rules

    def table(self, relation: str) -> RuleTable:
        if relation not in self._tables:
            indexes = self.grammar.relations.get(relation, ())
            self._register(relation, list(map(self._compiled, indexes)))
        return self._tables[relation]

    def _compiled(self, index: int) -> CompiledRule:
        rule = self.grammar.rules[index]
        if rule.is_plain and rule.left.relation not in self.use.reading:
            return CompiledRule(index, rule)
        return DataRule(index, rule, self.use, self._register)

    def _register(self, relation: str, rules: list[CompiledRule]) -> None:
        self._tables[relation] = RuleTable(rules)
