"""Turning Tracery's modifiers into plain rules.

A rule cannot change the words of another symbol. So `#animal.s#` gets a copy of that symbol, in
which the change is handed down until it reaches the words.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

import regex

from pcru_studio.authoring.conversion.productions import (
    FixedValue,
    Production,
    ProductionItem,
    ProductionSymbol,
    names_in,
)
from pcru_studio.authoring.naming import FreshNames
from .actions import SymbolUse, TraceryRule
from .modifiers import IDEMPOTENT, Modifier, ModifierState, modifier

_MAX_COPIED = 30_000  # rules
_FREE_COPIES, _COPIES_A_RULE = 500, 20  # so that the result stays in proportion to the source
_MAX_STACKED = 12  # changes to one word, which a recursive symbol would pile up for ever
_MAX_NESTED = 20  # copies whose rules wait on one another, which bounds Python's stack

_Exits = frozenset[ModifierState] | None
"""The states in which a symbol's texts can leave a modifier. None if they are not known."""


class _Recipe(NamedTuple):
    """A new symbol: each rule of `base`, then the `rest`, as a modifier changes them."""

    base: str
    modifier: str
    state: str = ""
    rest: tuple[ProductionItem, ...] = ()  # in the order in which the modifier reads
    finishes: bool = True  # whether the modifier's text ends here


def unfold(
    resolved: dict[str, list[TraceryRule]], start: str, notes: list[str]
) -> tuple[str, list[Production]]:
    """The start symbol's new name, and rules whose items join with nothing between them."""
    unfolder = _Unfolder(resolved, notes)
    productions = []
    pending = list(unfolder.renamed.values())
    seen = set(pending)
    for name in pending:
        rules = unfolder.rules(name)
        even = len({rule.weight for rule in rules}) == 1 and len(set(rules)) == len(rules)
        for rule in rules:
            productions.append(rule._replace(weight=None) if even else rule)
            copies = [each for each in dict.fromkeys(names_in(rule.right)) if each not in seen]
            seen.update(copies)
            pending += copies
    return unfolder.renamed[start], productions


class _Unfolder:
    def __init__(self, resolved: dict[str, list[TraceryRule]], notes: list[str]) -> None:
        self._notes = notes
        self._names, variables = FreshNames(), FreshNames()
        self._variables = cache(lambda key: variables.fresh(_identifier(key)))
        self.renamed = {symbol: self._names.fresh(_capitalised(symbol)) for symbol in resolved}
        self._given = {self.renamed[symbol]: each for symbol, each in resolved.items()}
        self._origins = {name: symbol for symbol, name in self.renamed.items()}
        self._sizes = {name: len(each) for name, each in self._given.items()}
        self._stacked = dict.fromkeys(self._given, 0)
        self._recipes: dict[str, _Recipe] = {}
        self._made: dict[_Recipe, str] = {}
        self._room = min(_MAX_COPIED, _FREE_COPIES + _COPIES_A_RULE * sum(self._sizes.values()))
        self._unfinished: set[str] = set()
        self._known_exits: defaultdict[str, dict[tuple[str, str], _Exits]] = defaultdict(dict)
        self.rules = cache(self._rules)

    def _rules(self, name: str) -> list[Production]:
        if name in self._given:
            return [
                Production(name, _merged(map(self._item, parts)), weight, self._fixed(only_if))
                for parts, weight, only_if in self._given[name]
            ]
        recipe = self._recipes[name]
        self._unfinished.add(name)
        originals = self.rules(recipe.base)
        rules = [r._replace(left=name, right=self._modified(r.right, recipe)) for r in originals]
        self._unfinished.remove(name)
        return rules

    def _item(self, part: str | SymbolUse) -> ProductionItem:
        if isinstance(part, str):
            return part
        name = self.renamed[part.symbol]
        for each in part.modifiers:
            name = self._copy(_Recipe(name, each)) or name
        return ProductionSymbol(name, self._fixed(part.sets))

    def _fixed(self, fixed: FixedValue | None) -> FixedValue | None:
        return fixed and FixedValue(self._variables(fixed.variable), fixed.value)

    def _modified(
        self, right: Sequence[ProductionItem], recipe: _Recipe
    ) -> tuple[ProductionItem, ...]:
        change = _modifier(recipe.modifier)
        items = [*_as_read(right, change), *recipe.rest]
        state: ModifierState = recipe.state
        changed: list[ProductionItem] = []
        for at, item in enumerate(items):
            if isinstance(item, str):
                text, state = change.step(state, item)
                changed.append(text)
            elif state is None:
                changed.append(item)
            else:
                own = recipe._replace(base=item.name, state=state, rest=tuple(items[at + 1 :]))
                # Where the state after a symbol depends on its text, its copy takes in the rest.
                settled = self._state_after(own) if own.rest else []
                if name := self._copy(own._replace(rest=(), finishes=False) if settled else own):
                    changed.append(ProductionSymbol(name, item.sets))
                else:
                    changed, settled = [*changed, item], [None]
                if not settled:
                    return _merged(_as_read(changed, change))
                (state,) = settled
        if recipe.finishes and state is not None:
            changed.append(change.finish(state))
        return _merged(_as_read(changed, change))

    def _state_after(self, recipe: _Recipe) -> list[ModifierState]:
        """A state that serves for the rest, whatever the symbol's text, or else nothing."""
        exits = self._exits(recipe.base, recipe.modifier, recipe.state) or frozenset()
        following, step = recipe.rest[0], _modifier(recipe.modifier).step
        results = {step(each, following) if isinstance(following, str) else each for each in exits}
        return [min(exits, key=str)] if len(results) == 1 else []

    def _exits(self, symbol: str, written: str, state: str) -> _Exits:
        """The states in which a symbol leaves a modifier: a least fixed point, for recursion."""
        known, change = self._known_exits[written], _modifier(written)
        found: dict[tuple[str, str], _Exits] = {}
        users = defaultdict[tuple[str, str], dict[tuple[str, str], None]](dict)
        pending: dict[tuple[str, str], None] = {}
        key = symbol, state

        def so_far(name: str, entry: str) -> _Exits:
            if self._is_repeated(name, written, entry) and not self._recipes[name].rest:
                name = self._recipes[name].base
            if (name, entry) in known:
                return known[name, entry]
            if (name, entry) not in found:
                found[name, entry], pending[name, entry] = frozenset(), None
            users[name, entry][key] = None
            return found[name, entry]

        so_far(symbol, state)
        while pending:
            key, _ = pending.popitem()
            if found.get(key) is None:
                continue
            exits = None
            if self._can_list(key[0]):
                exits = _states_after(self.rules(key[0]), change, key[1], so_far)
            if exits != found[key]:
                found[key] = exits
                pending |= users[key]
        known |= found
        return so_far(symbol, state)

    def _can_list(self, name: str) -> bool:
        """Whether a symbol's rules are to be had: not while they or their base's are being made."""
        while name in self._recipes:
            if name in self._unfinished or len(self._unfinished) > _MAX_NESTED:
                return False
            name = self._recipes[name].base
        return True

    def _is_repeated(self, name: str, written: str, state: str) -> bool:
        """Whether a symbol has had a modifier that does nothing the second time."""
        made = self._recipes.get(name)
        same = made is not None and (made.modifier, made.state) == (written, state)
        return same and written in IDEMPOTENT

    def _copy(self, recipe: _Recipe) -> str | None:
        """The symbol for a recipe, or None past the limits."""
        base = recipe.base
        if not recipe.rest and self._is_repeated(base, recipe.modifier, recipe.state):
            return base
        if recipe not in self._made:
            symbols = [base, *names_in(recipe.rest)]
            stacked, size = 1 + max(self._stacked[name] for name in symbols), self._sizes[base]
            long = sum(len(item) if isinstance(item, str) else 20 for item in recipe.rest) > 2_000
            if stacked > _MAX_STACKED or long or size > self._room:
                self._notes.append(
                    f"#{self._origins[base]}# has too many forms to list, "
                    f"so in some .{recipe.modifier} is left out or left unfinished."
                )
                return None
            name = self._names.fresh(_identifier(f"{base}_{recipe.modifier}")[:40])
            self._made[recipe], self._recipes[name] = name, recipe
            self._origins[name], self._sizes[name] = self._origins[base], size
            self._stacked[name] = stacked
            self._room -= size
        return self._made[recipe]


def _states_after(
    rules: Iterable[Production], change: Modifier, entry: str, exits: Callable[[str, str], _Exits]
) -> _Exits:
    found: set[ModifierState] = set()
    for rule in rules:
        states: set[ModifierState] = {entry}
        for item in _as_read(rule.right, change):
            before, states = sorted(each for each in states if each is not None), states & {None}
            for state in before:
                if isinstance(item, str):
                    states.add(change.read(state, item)[1])
                elif (after := exits(item.name, state)) is None:
                    return None
                else:
                    states |= after
        found |= states
    return frozenset(found)


def _modifier(written: str) -> Modifier:
    change = modifier(written)
    assert change, "the notation keeps only known modifiers"
    return change


def _as_read(items: Sequence[ProductionItem], change: Modifier) -> Sequence[ProductionItem]:
    return items[::-1] if change.backwards else items


def _merged(items: Iterable[ProductionItem]) -> tuple[ProductionItem, ...]:
    """The items, with neighbouring strings joined and empty ones dropped."""
    merged: list[ProductionItem] = []
    for item in items:
        if isinstance(item, str) and merged and isinstance(last := merged[-1], str):
            merged[-1] = last + item
        elif item:
            merged.append(item)
    return tuple(merged)


def _identifier(text: str) -> str:
    return "_".join(regex.findall(r"\w+", text)) or "mark"


def _capitalised(symbol: str) -> str:
    name = _identifier(symbol)
    return name[0].upper() + name[1:]
