"""A rule as generation and parsing use it: its values by their places in a pool."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from math import prod
from operator import itemgetter

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.placeholder import Placeholder
from pcru_studio.engine.grammar.terms import (
    Computed,
    DataText,
    Nonterminal,
    Repeat,
    Rule,
    Terminal,
    Variable,
    VerbatimText,
)
from pcru_studio.engine.grammar.value_set import ValueSet, only
from pcru_studio.engine.grammar.values import MISSING, Value
from pcru_studio.engine.writing.words import Word

Values = tuple[Value, ...]
Symbol = tuple[str, Values, RecordScope | None]
"""A nonterminal whose arguments are all bound, with its record if its rules read one."""

FORM = -1  # the index of the rule that stands for an input
MAX_BINDINGS = 100_000

_MISSING = only([MISSING])
_EMPTY = Word(())
_new = tuple.__new__  # makes a word in a third of the time

_Template = tuple[list[Word | None], list[tuple[int, int, Terminal]]]
"""A right side's fixed words. Then each other word's index, the place in the pool of the value
that is all of it or else -1, and its terminal."""


class CompiledRule:
    """Its pool holds the arguments, the constants, the free variables, and the computed values.

    A repeat becomes a nonterminal of its own. The rules of that one are `hidden`: they are no
    choice of the author's, and have the index of the rule that holds the repeat.
    """

    is_simple = True  # it has no condition, computes nothing, and hands no record on
    hidden = False
    otherwise = False
    computes_arguments = False  # from its own, so that a recursion through it may never repeat
    repeat: Repeat | None = None  # the one whose own nonterminal this rule expands
    computed: Sequence[Computed] = ()
    _template: _Template | None = None

    def __init__(
        self, index: int, rule: Rule, right: Sequence[Nonterminal | Terminal] | None = None
    ) -> None:
        self.index = index
        self.rule = rule
        self.right = (
            [i for i in rule.right if not isinstance(i, Repeat)] if right is None else right
        )
        self.free = rule.free_variables()
        left = rule.left.arguments
        calls = [item for item in self.right if isinstance(item, Nonterminal)]
        self.constants = tuple(a for c in calls for a in c.arguments if isinstance(a, Value))

        self._places: dict[str | Value, int] = {}
        self.equal: list[tuple[int, int]] = []
        for place, held in enumerate((*left, *self.constants, *self.free, *self.computed)):
            if isinstance(held, Variable):
                if (first := self._places.setdefault(held.name, place)) != place:
                    self.equal.append((first, place))
            elif place >= len(left):
                self._places.setdefault(held, place)
        self.children = [(call.relation, self._getter(call.arguments)) for call in calls]
        terminals = (item for item in self.right if isinstance(item, Terminal))
        self.printed = {variable.name for item in terminals for variable in item.variables()}

    def values_of(self, variable: Variable) -> ValueSet:
        """The values that a variable may take. A printed one cannot be the missing value."""
        values = variable.type.values
        return values.without(_MISSING) if variable.name in self.printed else values

    def pools(self, arguments: Values) -> Iterator[Values]:
        """A pool for each binding of the free variables; none if a type is infinite."""
        sizes = [variable.type.values.size for variable in self.free]
        if None in sizes:
            return iter(())
        if prod(size or 0 for size in sizes) > MAX_BINDINGS:
            names = ", ".join(variable.name for variable in self.free)
            where = "the input" if self.index == FORM else self.rule.text
            raise LimitError(
                f"In {where}, the bindings of {names} are over the limit of {MAX_BINDINGS:,}."
            )
        choices = [list(filter(self.values_of(v).has, v.type.members())) for v in self.free]
        return (arguments + self.constants + binding for binding in product(*choices))

    def completed(self, pool: Values, scope: RecordScope | None) -> Values | None:
        """The pool with its computed values, or None if the rule does not apply to the record."""
        return pool

    def below(self, pool: Values, scope: RecordScope | None) -> list[Symbol]:
        """The symbols on the right side, given a completed pool."""
        return [(relation, getter(pool), None) for relation, getter in self.children]

    def template(self, pool: Values) -> list[Word | None]:
        """The right side's words, with None for each nonterminal."""
        if self._template is None:
            self._template = self._prepared()
        fixed, printing = self._template
        words, has_gaps = fixed.copy(), False
        for at, place, terminal in printing:
            if place >= 0 and type(text := pool[place][1]) is str and text:
                words[at] = _new(Word, (("", text), False, ()))
            elif any((word := fill(terminal, partial(self.value, pool))).parts):
                words[at] = word
            else:
                has_gaps = True
        return [word for word in words if word is not _EMPTY] if has_gaps else words

    def placed_template(self, pool: Values) -> list[tuple[Terminal | None, Word | None]]:
        """As `template`, and each word with the terminal that it comes from."""
        placed = (
            (item, fill(item, partial(self.value, pool))) if type(item) is Terminal else _CHILD
            for item in self.right
        )
        return [(item, word) for item, word in placed if word is None or any(word.parts)]

    def _prepared(self) -> _Template:
        fixed: list[Word | None] = []
        printing = []
        for item in self.right:
            if isinstance(item, Nonterminal):
                fixed.append(None)
            elif item.variables():
                is_bare = item == Terminal((Placeholder(item.variables()[0]),), item.quoted)
                place = self._places[item.variables()[0].name] if is_bare else -1
                printing.append((len(fixed), place, item))
                fixed.append(_EMPTY)
            elif any(item.parts):
                fixed.append(fill(item, partial(self.value, ())))
        return fixed, printing

    def value(self, pool: Values, variable: Variable) -> Value:
        return pool[self._places[variable.name]]

    def _getter(self, arguments: Sequence[Value | Variable]) -> Callable[[Values], Values]:
        places = [self._places[a.name if isinstance(a, Variable) else a] for a in arguments]
        if len(places) > 1:
            return itemgetter(*places)
        return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


_CHILD = None, None


def fill(terminal: Terminal, value: Callable[[Variable], Value]) -> Word:
    parts: list[str] = []
    as_is: tuple[int, ...] = ()
    for part in terminal.parts:
        is_value = isinstance(part, Placeholder | DataText)
        if len(parts) % 2 != is_value:
            parts.append("")
        text = part if isinstance(part, str) else part.format.write(value(part.content))
        if type(text) is VerbatimText:
            as_is += (len(parts),)
        parts.append(text)
    return Word(tuple(parts), terminal.is_relation, as_is)


def takes(compiled: CompiledRule, position: int, value: Value) -> bool:
    """Whether a rule can use a value at one position of its left side."""
    wanted = compiled.rule.left.arguments[position]
    if isinstance(wanted, Value):
        return wanted.key == value.key
    if value.key == MISSING.key and wanted.name in compiled.printed:
        return False
    return wanted.type.values.has(value)
