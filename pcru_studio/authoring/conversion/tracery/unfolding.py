"""Modifiers, and words made of several tags, to plain rules.

A rule cannot change or lengthen the words of another symbol. So `#animal.s#` and `#animal#ish` each
get a copy of that symbol, in which the change is handed down until it reaches the words.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import regex

from pcru_studio.authoring.conversion.productions import Item, Names, Production, Setting, Symbol
from pcru_studio.authoring.conversion.tracery.actions import Choice, Use
from pcru_studio.authoring.conversion.tracery.edges import Edges, edges_of, sequence, symbol_edges
from pcru_studio.authoring.conversion.tracery.modifiers import modifier

MAX_COPIED = 30_000  # rules
_MAX_STACKED = 12  # changes to one word, which a recursive symbol would pile up for ever


class _Rule(NamedTuple):
    items: tuple[Item, ...]
    weight: float
    only_if: Setting | None


@dataclass(frozen=True)
class _Recipe:
    """A new symbol: the rules of `items[at]`, each among the other items, and then modified."""

    items: tuple[Item, ...]
    at: int
    modifier: str = ""


def unfold(
    choices: dict[str, list[Choice]], start: str, notes: list[str]
) -> tuple[str, list[Production]]:
    """The start symbol's new name, and the rules."""
    unfolder = _Unfolder(choices, notes)
    productions = []
    for name in unfolder.pending:
        rules = unfolder.rules(name)
        even = len({rule.weight for rule in rules}) == 1 and len(set(rules)) == len(rules)
        for items, weight, only_if in rules:
            productions.append(Production(name, _trimmed(items), None if even else weight, only_if))
    return unfolder.renamed[start], productions


class _Unfolder:
    def __init__(self, choices: dict[str, list[Choice]], notes: list[str]) -> None:
        self._notes = notes
        self._names = Names()
        self._variables = cache(lambda key, names=Names(): names.fresh(_identifier(key)))  # noqa: B008
        self.renamed = {symbol: self._names.fresh(_capitalised(symbol)) for symbol in choices}
        self.pending = list(self.renamed.values())
        self._given = {self.renamed[symbol]: each for symbol, each in choices.items()}
        self._edges = {self.renamed[s]: edges for s, edges in symbol_edges(choices).items()}
        self._origins = {name: symbol for symbol, name in self.renamed.items()}
        self._sizes = {name: len(each) for name, each in self._given.items()}
        self._stacked = dict.fromkeys(self._given, 0)
        self._recipes: dict[str, _Recipe] = {}
        self._made: dict[_Recipe, str] = {}
        self._copied = 0
        self.rules = cache(self._rules)

    def _rules(self, name: str) -> list[_Rule]:
        if name in self._given:
            return [
                _Rule(self._joined([*map(self._item, parts)]), weight, self._setting(only_if))
                for parts, weight, only_if in self._given[name]
            ]
        recipe = self._recipes[name]
        before, (base, *after) = recipe.items[: recipe.at], recipe.items[recipe.at :]
        assert isinstance(base, Symbol)
        rules = []
        for rule in self.rules(base.name):
            items = self._joined([*before, *rule.items, *after])
            rules.append(rule._replace(items=self._modified(items, recipe.modifier)))
        return rules

    def _item(self, part: str | Use) -> Item:
        if isinstance(part, str):
            return part
        item: Item = Symbol(self.renamed[part.symbol], self._setting(part.sets))
        for name in part.modifiers:
            (item,) = self._modified((item,), name)
        return item

    def _setting(self, setting: Setting | None) -> Setting | None:
        return setting and Setting(self._variables(setting.variable), setting.value)

    def _edge(self, item: Item) -> Edges:
        return edges_of(item) if isinstance(item, str) else self._edges[item.name]

    def _joined(self, items: Sequence[Item]) -> tuple[Item, ...]:
        """With one item for any two that the studio would put a space between."""
        joined: list[Item] = []
        for index, item in enumerate(items):
            last = joined[-1] if joined else None
            if isinstance(last, str) and isinstance(item, str):
                joined[-1] = last + item
            elif last and self._edge(last).runs_into(sequence(map(self._edge, items[index:]))):
                joined[-1:] = self._copy(_Recipe((last, item), int(isinstance(last, str))))
            elif item:
                joined.append(item)
        return tuple(joined)

    def _modified(self, items: tuple[Item, ...], name: str) -> tuple[Item, ...]:
        change = modifier(name)
        if change is None:
            return items
        if change.reach == "all" and len(items) > 1:
            return tuple(new for item in items for new in self._modified((item,), name))
        items = items or ("",)
        at = len(items) - 1 if change.reach == "last" else 0
        edge = items[at]
        if isinstance(edge, str):
            changed: tuple[Item, ...] = tuple(filter(None, [change.apply(edge)]))
        elif len(items) > 1 and self._edge(edge).empty:
            return self._copy(_Recipe(items, at, name))
        else:
            changed = self._copy(_Recipe((edge,), 0, name))
        return *items[:at], *changed, *items[at + 1 :]

    def _copy(self, recipe: _Recipe) -> tuple[Item, ...]:
        """The symbol for a recipe or, past the limits, its items as they are."""
        base = recipe.items[recipe.at]
        assert isinstance(base, Symbol)
        items = (*recipe.items[: recipe.at], Symbol(base.name), *recipe.items[recipe.at + 1 :])
        key = replace(recipe, items=items)
        if key not in self._made:
            symbols = [item.name for item in items if isinstance(item, Symbol)]
            stacked = 1 + max(self._stacked[name] for name in symbols)
            size = self._sizes[base.name]
            long = any(isinstance(item, str) and len(item) > 2_000 for item in items)
            if stacked > _MAX_STACKED or long or self._copied + size > MAX_COPIED:
                lost = f".{key.modifier} is left out" if key.modifier else "a space is added"
                origin = self._origins[base.name]
                self._notes.append(f"#{origin}# has too many forms to list, so in some {lost}.")
                return recipe.items
            parts = [i if isinstance(i, str) else i.name for i in (*items, key.modifier) if i]
            name = self._names.fresh(_capitalised("_".join(map(_identifier, parts))[:40]))
            self._made[key], self._recipes[name] = name, key
            self._origins[name], self._sizes[name] = self._origins[base.name], size
            self._stacked[name] = stacked
            self._edges[name] = sequence(map(self._edge, items)).modified(key.modifier)
            self._copied += size
            self.pending.append(name)
        return (Symbol(self._made[key], base.sets),)


def _identifier(text: str) -> str:
    return "_".join(regex.findall(r"\w+", text)) or "mark"


def _capitalised(symbol: str) -> str:
    name = _identifier(symbol)
    return name[0].upper() + name[1:]


def _trimmed(items: tuple[Item, ...]) -> tuple[Item, ...]:
    """Without the spaces that the studio puts between words anyway."""

    def trim() -> Iterator[Item]:
        for index, item in enumerate(items):
            if isinstance(item, str):
                after, before = index > 0, index < len(items) - 1
                item = "" if after and before and item == " " else item
                item = regex.sub(r"^ (?=\w)", "", item) if after else item
                item = regex.sub(r"(?<=[\w,.!?;]) \Z", "", item) if before else item
            if item:
                yield item

    return tuple(trim())
