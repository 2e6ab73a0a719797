"""A grammar as it would be if every condition held and every field were there."""

from dataclasses import replace

from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Computed, Item, Repeat, Rule, Terminal

_WORD = Terminal(("…",))


def without_data(grammar: Grammar) -> Grammar:
    """The same rules by index. A symbol with no text here has none for any record."""
    if not grammar.has_expressions:
        return grammar
    return replace(grammar, rules=tuple(map(_rule, grammar.rules)), input=None, lets={}, say={})


def _rule(rule: Rule) -> Rule:
    if rule.is_plain:
        return rule
    return replace(rule, guard=None, right=tuple(map(_item, rule.right)))


def _item(item: Item) -> Item:
    needs_data = isinstance(item, Repeat) or any(type(v) is Computed for v in item.variables())
    return _WORD if needs_data else item
