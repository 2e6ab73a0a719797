"""Which part of the data a name stands for: a field of the record, of a list's items or a table."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cached_property

import regex

from pcru_studio.engine.grammar.expression import ITEM, NEIGHBOURS, OUTER
from pcru_studio.engine.syntax.names import RELATION
from pcru_studio.engine.syntax.statements import relation_name
from .grammar_lines import LONGEST_LINE, GrammarLines
from .line_parts import COMPUTED, Chain, LinePart, name_key, value_chain

DataPath = tuple[str, ...]
"""The keys that lead from the input's record to a field. A table's starts as `nouns[` does."""

Records = tuple[DataPath, ...]
"""The current record, after each of those around it."""

TOP: Records = ((),)
DEEPEST = 4  # lists within lists that are told apart
MOST_CALLERS = 60

_RELATION = regex.compile(RELATION)
_REPEAT = regex.compile(r"\{\s*(?:each|list)\b|\n[^\S\n]*(?:input|->|→).*\beach\b")


def is_table_row(path: DataPath) -> bool:
    return len(path) == 1 and path[0].endswith("[")


class FieldPaths:
    def __init__(self, lines: GrammarLines) -> None:
        self._lines = lines
        self._of_relation: dict[str, list[Records]] = {}
        self._calls: dict[str, list[tuple[str, tuple[Chain, ...]]]] = {}

    def records(self, file: str, number: int, part: LinePart) -> list[Records]:
        """Each record that may be the current one at a part of a line."""
        around = self._relation_records(self._relation(file, number))
        return list(dict.fromkeys(self._within(records, part.lists) for records in around))

    def holders(self, file: str, number: int, part: LinePart) -> list[DataPath]:
        """Each record or list whose field a name may be."""
        found = (self.path(part.holder, records) for records in self.records(file, number, part))
        return list(dict.fromkeys(found))

    def is_placed(self, file: str, number: int) -> bool:
        """Whether a line's record is known: a let, or a rule that nothing calls, may be for any."""
        relation = self._relation(file, number)
        return (
            bool(self._callers(relation)) if relation else self._lines.kind(file, number) != "let"
        )

    def path(self, chain: Chain, records: Records, through: tuple[str, ...] = ()) -> DataPath:
        """Where some names lead. `through` holds the lets that are being followed."""
        path, is_current = records[-1], True
        for at, written in enumerate(chain):
            name = written.rstrip("[")
            key = name_key(name)
            if at == 0 and name != written and name in self._lines.tables:
                path = (f"{name}[",)
            elif is_current and key == OUTER and records[1:]:
                records = records[:-1]
                path = records[-1]
                continue
            elif is_current and (key in NEIGHBOURS or (key == ITEM and records[1:])):
                continue
            elif (
                (let := self._lines.lets.get(key)) and key not in through and not is_table_row(path)
            ):
                inner = records if is_current else (*records, path)
                value = value_chain(self._lines.line(let.file, let.number)[:LONGEST_LINE])
                deep = len(through) > DEEPEST
                path = COMPUTED if deep else self.path(value, inner, (*through, key))
            else:
                path = (*path, key)
            is_current = False
        return path

    def _within(self, records: Records, lists: tuple[Chain, ...]) -> Records:
        for chain in lists:
            records = (*records, self.path(chain or COMPUTED, records))
        return records

    @cached_property
    def _has_repeats(self) -> bool:
        return any(_REPEAT.search("\n" + text) for text in self._lines.texts.values())

    def _relation(self, file: str, number: int) -> str:
        """The relation on the left of a line's statement, if it has one."""
        first = self._lines.first_line(file, number)
        if self._lines.kind(file, first) not in ("rule", "relation"):
            return ""
        names = (p.text for p in self._lines.parts(file, first)[:2] if p.kind == "nonterminal")
        return relation_name(next(names, ""))

    def _relation_records(self, relation: str) -> list[Records]:
        if not (relation and self._has_repeats):
            return [TOP]
        if relation not in self._of_relation:
            found = (self._within(TOP, lists) for lists in self._lists_around(relation))
            self._of_relation[relation] = list(dict.fromkeys(found)) or [TOP]
        return self._of_relation[relation]

    def _lists_around(self, relation: str) -> Iterator[tuple[Chain, ...]]:
        """The repeats on each way from an input down to a relation."""
        start: tuple[str, tuple[Chain, ...]] = relation, ()
        waiting, seen = deque([start]), {start}
        while waiting:
            relation, inner = waiting.popleft()
            callers = self._callers(relation) if relation and len(seen) < MOST_CALLERS else []
            if not callers:
                yield inner
            for caller, lists in callers:
                if (above := (caller, lists + inner)) not in seen and len(above[1]) <= DEEPEST:
                    seen.add(above)
                    waiting.append(above)

    def _callers(self, relation: str) -> list[tuple[str, tuple[Chain, ...]]]:
        """Each relation that calls one, or "" for a directive, with the repeats around the call."""
        if relation not in self._calls:
            self._calls[relation] = list(dict.fromkeys(self._find_calls(relation)))
        return self._calls[relation]

    @cached_property
    def _mentions(self) -> defaultdict[str, list[tuple[str, int]]]:
        """The lines on which each relation may stand."""
        mentions = defaultdict(list)
        for file, lines in self._lines.lines.items():
            for number, line in enumerate(lines, 1):
                for written in set(_RELATION.findall(line)):
                    mentions[relation_name(written)].append((file, number))
        return mentions

    def _find_calls(self, relation: str) -> Iterator[tuple[str, tuple[Chain, ...]]]:
        lines = self._lines
        for file, number in self._mentions[relation][: 4 * MOST_CALLERS]:
            if len(lines.line(file, number)) <= LONGEST_LINE:
                caller = self._relation(file, number)
                names = [part for part in lines.parts(file, number) if part.kind == "nonterminal"]
                is_first = bool(caller) and lines.first_line(file, number) == number
                called = (p for p in names[is_first:] if relation_name(p.text) == relation)
                yield from ((caller, part.lists) for part in called)
