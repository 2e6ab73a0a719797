"""The records and the variables that one input gives a rule or a let."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.expansion.matching import Matcher
from pcru_studio.engine.expansion.space import Space
from pcru_studio.engine.expressions.data import DataString, items_of
from pcru_studio.engine.expressions.evaluator import Evaluator, Variables
from pcru_studio.engine.expressions.reading import fields_read
from pcru_studio.engine.expressions.scope import RecordScope, blank_scope, scopes_of
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import ITEM, Expression, Let
from pcru_studio.engine.grammar.terms import write_term
from pcru_studio.engine.records.readers import reader_of
from pcru_studio.engine.syntax.data_fields import relation_depths

MOST_EDGES = 100_000
MOST_USES = 5_000
MOST_BINDINGS = 20  # of the variables that are only on a right side


class RowUse(NamedTuple):
    scope: RecordScope
    variables: Variables
    symbol: str = ""  # if it has arguments

    @property
    def label(self) -> str:
        """What tells it from a rule's other uses, as in "Item 2"."""
        numbers, scope = list[str](), self.scope
        while scope.outer:
            numbers.insert(0, str(scope.index + 1))
            scope = scope.outer
        parts = [f"Record {scope.index + 1}"] if scope.siblings[1:] else []
        parts += [f"{'item' if parts else 'Item'} {'.'.join(numbers)}"] if numbers else []
        return self.symbol or ", ".join(parts)


class RowUses:
    """Takes a row whose data is where the reader looks for it. Bad data raises `InputError`."""

    def __init__(self, grammar: Grammar, row: Row, as_form: bool) -> None:
        self._grammar, self._row, self._as_form = grammar, row, as_form
        reader = None if as_form else reader_of(grammar.input)
        self._tops = (
            scopes_of(reader.records(row.input, row.columns)) if reader else [blank_scope()]
        )

    def of_records(self) -> list[RowUse]:
        return [RowUse(scope, {}) for scope in self._tops]

    def of_let(self, let: Let) -> list[RowUse]:
        """The records, or else the items of the list that has most of the fields that it reads."""
        reads = fields_read(let.expression, self._grammar.lets)
        keys = {read.key for read in reads if read.level == 0}
        groups = islice(self._lists(), MOST_USES)
        best = max(groups, key=lambda group: sum(any(k in s.names for s in group) for k in keys))
        return [RowUse(scope, {}) for scope in best]

    def of_rule(self, index: int) -> list[RowUse]:
        """The uses of a rule, whether or not its conditions hold."""
        grammar, rule = self._grammar, self._grammar.rules[index]
        has_variables = rule.left.variables() or rule.free_variables()
        at_top = relation_depths(grammar).get(rule.left.relation, [0]) == [0]
        if at_top and not (has_variables or self._tops[1:]):
            return self.of_records()
        return list(islice(self._reached(rule.left.relation, index), MOST_USES))

    def of_items(
        self, around: Sequence[RowUse], source: Expression, *, inherit: bool = False
    ) -> list[RowUse]:
        """With `inherit`, an item has its record's fields too, as in the input line."""
        evaluator, found = Evaluator(self._grammar), list[RowUse]()
        for use in around:
            items = evaluator.item_scopes(source, use.scope, use.variables)
            if inherit:
                texts = (
                    {ITEM: s.item.text} if isinstance(s.item, DataString) else {} for s in items
                )
                cells = [
                    {**use.scope.cells, **t, **s.cells} for t, s in zip(texts, items, strict=True)
                ]
                items = scopes_of(cells, use.scope)
            found += (RowUse(item, use.variables) for item in items[: MOST_USES - len(found)])
        return found

    def _lists(self) -> Iterator[list[RecordScope]]:
        groups = [self._tops]
        for group in groups:
            yield group
            for key in dict.fromkeys(key for scope in group for key in scope.names):
                with suppress(PcruError):
                    lists = ((scope, items_of(scope.field(key))) for scope in group)
                    inner = [
                        i for scope, items in lists if items for i in scope.of_items(items, key)
                    ]
                    groups += [inner[:MOST_USES]] if inner else []

    def _reached(self, relation: str, index: int) -> Iterator[RowUse]:
        forms, matcher, row = FormReader(self._grammar), Matcher(self._grammar), self._row
        form = forms.parse(row.input) if self._as_form else forms.read(row.input, row.columns)
        space = Space(matcher, MOST_EDGES)
        space.ground(matcher.of_form(form))
        for name, arguments, scope in space.symbols[1:]:
            matched = matcher.match(name, arguments) if name == relation else ()
            for rule in (rule for rule in matched if rule.index == index):
                if all(arguments[i].key == arguments[j].key for i, j in rule.equal):
                    symbol = write_term(name, arguments) if arguments else ""
                    named = [*rule.rule.left.variables(), *rule.free]
                    for pool in islice(rule.pools(arguments), MOST_BINDINGS):
                        variables = {each.name: rule.value(pool, each) for each in named}
                        yield RowUse(scope or blank_scope(), variables, symbol)
