"""Rewriting symbols that derive themselves and nothing else, which the rule language forbids.

The members of such a loop all have the same texts. So their rules are pooled under one new symbol,
in forms that always add a word.
"""

from collections.abc import Iterator, Sequence

from pcru_studio.authoring.naming import FreshNames
from pcru_studio.engine.forest.packed import components
from .productions import (
    Entry,
    ImportedGrammar,
    Production,
    ProductionItem,
    ProductionSymbol,
    by_left,
    names_in,
    nullable,
)


def break_loops(grammar: ImportedGrammar) -> None:
    """Rewrite the loops in place, so the same texts each have a finite number of derivations."""
    entries: list[Entry] = []
    for entry in grammar.entries:
        if isinstance(entry, Production) and entry.right == (ProductionSymbol(entry.left),):
            grammar.notes.append(f"{entry.left} -> {entry.left} adds no text, and is left out.")
        else:
            entries.append(entry)
    grammar.entries = entries
    rewriter = _Rewriter(grammar.productions())
    grammar.entries = [e for e in entries if isinstance(e, str) or e.left not in rewriter.loop_of]
    grammar.entries += rewriter.rules()
    for loop in dict.fromkeys(rewriter.loop_of.values()):
        grammar.notes.append(
            f"The rules of {', '.join(loop)} can go round without adding a word. They are "
            "rewritten to give the same texts, with other trees and other probabilities."
        )


def loops(productions: list[Production]) -> list[tuple[str, ...]]:
    """Each group of symbols that derive one another and nothing else."""
    return list(dict.fromkeys(_Rewriter(productions).loop_of.values()))


class _Rewriter:
    def __init__(self, productions: list[Production]) -> None:
        self._rules = by_left(productions)
        self._nullable = nullable(productions)
        used = (name for production in productions for name in names_in(production.right))
        self._names = FreshNames([*self._rules, *used])
        self._new_names: dict[tuple[str, ...], str] = {}
        self._pending: list[tuple[str, ...]] = []
        steps = {
            left: [name for rule in rules for name in names_in(self._alone(rule.right))]
            for left, rules in self._rules.items()
        }
        self.loop_of = {
            name: tuple(sorted(component))
            for component in components(steps, lambda left: steps.get(left, ()))
            for name in component
            if len(component) > 1 or name in steps.get(name, ())
        }

    def rules(self) -> Iterator[Production]:
        for name in self.loop_of:
            yield Production(name, (self._non_empty(ProductionSymbol(name)),))
            if name in self._nullable:
                yield Production(name, ())
        for members in self._pending:
            rules = (rule for member in members for rule in self._rules[member])
            yield from dict.fromkeys(
                Production(self._new_names[members], right, None, rule.only_if)
                for rule in rules
                for right in self._with_words(rule.right, members)
            )

    def _is_nullable(self, item: ProductionItem) -> bool:
        return isinstance(item, ProductionSymbol) and item.name in self._nullable

    def _alone(self, right: Sequence[ProductionItem]) -> Sequence[ProductionItem]:
        """The items that can be all that is left of a right side."""
        lasting = [item for item in right if not self._is_nullable(item)]
        return (lasting or right) if len(lasting) < 2 else ()

    def _non_empty(self, item: ProductionItem) -> ProductionItem:
        """The item without its empty text."""
        if isinstance(item, str) or not (item.name in self.loop_of or self._is_nullable(item)):
            return item
        members = self.loop_of.get(item.name, (item.name,))
        if members not in self._new_names:
            self._new_names[members] = self._names.fresh(f"{members[0]}_words")
            self._pending.append(members)
        return ProductionSymbol(self._new_names[members], item.sets)

    def _with_words(
        self, right: tuple[ProductionItem, ...], loop: tuple[str, ...]
    ) -> Iterator[tuple[ProductionItem, ...]]:
        """Non-empty forms of a right side: one item outside the loop, or two with words."""
        alone = self._alone(right)
        if right and not alone:
            yield right
            return
        yield from (
            (self._non_empty(i),) for i in alone if isinstance(i, str) or i.name not in loop
        )
        for second in range(len(right)):
            for first in range(second):
                if all(map(self._is_nullable, right[:first] + right[first + 1 : second])):
                    pair = self._non_empty(right[first]), self._non_empty(right[second])
                    yield *pair, *right[second + 1 :]
