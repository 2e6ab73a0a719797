"""Writing an imported grammar in the rule language."""

from collections import defaultdict
from itertools import groupby

import regex

from pcru_studio.authoring.rule_layout import comment, wrapped
from pcru_studio.engine.grammar.terms import NO_SPACE
from pcru_studio.engine.grammar.values import escape
from pcru_studio.engine.syntax.names import CAPITALISED
from pcru_studio.engine.syntax.statements import LANGUAGE_VERSION
from .productions import (
    Entry,
    FixedValue,
    ImportedGrammar,
    Production,
    ProductionItem,
    ProductionSymbol,
    names_in,
)

_PLAIN_NAME = regex.compile(CAPITALISED)
_PLAIN_WORDS = regex.compile(r"[\p{Ll}0-9]+(?: [\p{Ll}0-9]+)*")
_NO_ANGLES = str.maketrans("<>", "[]")


def write(grammar: ImportedGrammar, source: str) -> str:
    """The grammar's text, headed by its notes. This may add to `grammar.notes`."""
    entries = _without_copies(grammar)
    productions = grammar.productions()
    defined = {production.left for production in productions}
    names = [grammar.start, *(n for p in productions for n in (p.left, *names_in(p.right)))]
    undefined = []
    for name in dict.fromkeys(names):
        if "<" in name or ">" in name:
            grammar.notes.append(f"{name} is spelled {_name(name)}.")
        if name not in defined:
            grammar.notes.append(f"{name} has no rules, and stays a dead end.")
            undefined.append(name)

    terms = _SymbolWriter(productions)
    lines = [*map(comment, [f"Converted from {source} ({grammar.format}).", *grammar.notes])]
    lines += ["", f"version {LANGUAGE_VERSION}", f"start {terms.write(grammar.start)}", ""]
    if undefined:
        lines += ["# Printing the missing value is a dead end. Give these symbols real rules."]
        lines += ["type Missing = n", *(f"{_name(name)} -> {{Missing}}" for name in undefined), ""]
    for left, group in groupby(entries, terms.left):
        rights = [terms.right(entry) for entry in group]
        lines += wrapped(left, rights) if left else ("", *rights)
    return "\n".join(lines) + "\n"


def _without_copies(grammar: ImportedGrammar) -> list[Entry]:
    """The entries with repeated rules merged, since those would double the derivations."""
    entries: list[Entry] = []
    places: dict[Production, tuple[int, float]] = {}
    for entry in grammar.entries:
        if isinstance(entry, str):
            entries.append(entry)
            continue
        key = entry._replace(weight=None)
        place, total = places.get(key, (len(entries), 0.0))
        places[key] = place, total + (entry.weight or 0)
        if place == len(entries):
            entries.append(entry)
        elif entry.weight is not None:
            entries[place] = entry._replace(weight=places[key][1])
        else:
            grammar.notes.append(f"{entry.left} has the same rule twice. It is kept once.")
    return entries


class _SymbolWriter:
    """Writes symbols, with an argument for each fixed value that is read at or below them."""

    def __init__(self, productions: list[Production]) -> None:
        parents = defaultdict(list)
        for production in productions:
            for item in production.right:
                if isinstance(item, ProductionSymbol):
                    parents[item.name].append((production.left, item.sets and item.sets.variable))
        self._reads: defaultdict[str, set[str]] = defaultdict(set)
        pending = [(p.left, p.only_if.variable) for p in productions if p.only_if]
        for name, variable in pending:
            if variable not in self._reads[name]:
                self._reads[name].add(variable)
                pending += [(left, variable) for left, sets in parents[name] if sets != variable]

    def write(self, name: str, *values: FixedValue | None) -> str:
        known = {each.variable: f'"{escape(each.value)}"' for each in values if each}
        arguments = [known.get(v, f"Text_{v}") for v in sorted(self._reads[name])]
        return f"{_name(name)}({', '.join(arguments)})" if arguments else _name(name)

    def left(self, entry: Entry) -> str:
        return "" if isinstance(entry, str) else self.write(entry.left, entry.only_if)

    def right(self, entry: Entry) -> str:
        if isinstance(entry, str):
            return f"#{entry}"
        items = " ".join(self._item(item, entry.only_if) for item in entry.right) or '""'
        return items if entry.weight is None else f"{items} [{entry.weight:.15g}]"

    def _item(self, item: ProductionItem, given: FixedValue | None) -> str:
        if isinstance(item, ProductionSymbol):
            return self.write(item.name, given, item.sets)
        if _PLAIN_WORDS.fullmatch(item):
            return item
        return '"' + escape(item).replace(NO_SPACE, r"\b") + '"'


def _name(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else f"<{name.translate(_NO_ANGLES)}>"
