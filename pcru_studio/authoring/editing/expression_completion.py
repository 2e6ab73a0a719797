"""What may be written in an expression: fields, lets, tables, functions, values and keywords."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import regex

from pcru_studio.engine.expressions.registry import FUNCTIONS
from pcru_studio.engine.grammar.expression import ITEM, NEIGHBOURS, OUTER
from pcru_studio.engine.records.readers import READERS, SEQUENCE_FIELDS
from pcru_studio.engine.syntax.braces import INNER_STRING, braces_at
from .candidates import Completion, Completions, all_of, matching
from .data_samples import FieldSample
from .field_paths import DataPath, Records, is_table_row
from .grammar_lines import LONGEST_LINE
from .index import NameIndex
from .keywords import BUILT_IN_FIELDS, keyword
from .line_parts import COMPUTED, LinePart, ends_operand, line_parts, name_key

MOST_READ = 200  # lines, to learn the fields that the grammar uses

_TYPED = regex.compile(r"(?r)\w*$")
_REST = regex.compile(r"\w*")
_STRING_REST = regex.compile(r'[^"{}(),]*"(?![\w"])')
_POSITIONS = ('"first"', '"middle"', '"last"', '"only"')
_KINDS = {"number": "a number", "places": "a whole number", "date": "a date", "list": "a list"}


def complete_expression(
    index: NameIndex, file: str, number: int, column: int, data: FieldSample
) -> Completions | None:
    """None if the cursor is in no expression, and at no field of the input line."""
    line, kind = index.line(file, number), index.kind(file, number)
    head = line[: column - 1]
    typed = _typed(head, kind)
    start = len(head) - len(typed)
    *before, here = line_parts(head[:start] + "x", kind)
    if here.start != start or here.kind != "field" or kind == "table":
        return None
    if kind == "let" and len(before) < 2:
        return Completions(typed, ())
    place = _Place(index, file, number, column, before, here, data)
    if not ends_operand(before[-1]):
        offered = place.values() if typed[:1] == '"' else place.operands(typed)
    else:
        offered = place.keywords() if typed else iter(())
    found = [] if typed[:1].isdigit() else matching(offered, typed)
    if typed[:1] == '"':
        rest = _STRING_REST.match(line, column - 1)
        size = len(rest[0]) if rest else 0
    else:
        word = regex.match(r"[^`]*`" if typed[:1] == "`" else _REST, line, pos=column - 1)
        whole = typed + word[0] if word and typed else ""
        size = len(whole) - len(typed) if whole and place.is_known(whole, found) else 0
    if before[-1].text == "{" and not braces_at(line, before[-1].start):
        found = [each._replace(closing="}") if _is_whole(each) else each for each in found]
    needed = not ends_operand(before[-1]) and before[-1].text != "otherwise"
    return Completions(typed, found, place.hint, needed, size)


def _typed(head: str, kind: str) -> str:
    """The name or the string that the cursor is at the end of."""
    last = next(reversed(line_parts(head, kind)), None)
    if last and last.in_expression and last.kind == "string" and last.end == len(head):
        return "" if regex.fullmatch(INNER_STRING, last.text) else last.text
    ticks = (part for part in line_parts(head, kind) if part.text == "`" and part.kind != "word")
    if tick := next(ticks, None):
        return head[tick.start :]
    found = _TYPED.search(head)
    return found[0] if found else ""


def _is_whole(candidate: Completion) -> bool:
    """Whether a placeholder is likely to hold nothing more."""
    has_parts = candidate.detail.startswith(("a list", "has ")) or candidate.text.endswith(".")
    return candidate.kind in ("field", "let", "variable") and not has_parts


class _Place:
    """A cursor in an expression. `here` stands in for the name that is being typed."""

    def __init__(
        self,
        index: NameIndex,
        file: str,
        number: int,
        column: int,
        before: Sequence[LinePart],
        here: LinePart,
        data: FieldSample,
    ) -> None:
        self._index, self._at, self._column = index, (file, number), column
        self._before, self._here, self._given = before, here, data
        self._kind = index.kind(file, number)
        # Those in a list come first, since a rule that is called from one is mostly written for it.
        self._records = sorted(index.paths.records(file, number, here), key=lambda r: len(r) == 1)

    @property
    def hint(self) -> str:
        function, position = FUNCTIONS.get(self._here.function), self._here.position
        if not function or (position >= len(function.parameters) and not function.repeats):
            return ""
        parameter = function.parameter(position)
        kind = f", {_KINDS[parameter.kind]}" if parameter.kind in _KINDS else ""
        return f"Argument {position + 1} of {function.signature}: {parameter.name}{kind}"

    def is_known(self, text: str, offered: Sequence[Completion]) -> bool:
        names = (each.name for _, each in self._data.walk())
        return text in (*(each.text for each in offered), *names, *FUNCTIONS, *self._index.lets)

    def keywords(self) -> Iterator[Completion]:
        if not self._here.in_expression:
            yield from [keyword("split")] if not self._here.enclosed else []
            return
        if self._kind == "say":
            return
        yield from map(keyword, ("and", "or", "in", "not", "where", "by", "first"))
        if self._kind == "rule" and not any(p.text in ("->", "→", "|") for p in self._before):
            written = {part.text for part in self._before if part.kind == "keyword"}
            yield from (keyword(k) for k in ("when", "says", "otherwise") if k not in written)

    def values(self) -> Iterator[Completion]:
        here, previous = self._here, self._before[-1].text
        if (function := FUNCTIONS.get(here.function)) and previous in ("(", ","):
            choices = function.parameter(here.position).choices
            yield from (Completion(f'"{choice}"', "value") for choice in choices)
        if previous == "," and not here.enclosed and self._is_in_heading("list"):
            yield from (Completion(text, "value") for text in ('"or"', '"and"'))
        if not here.compared:
            return
        if here.compared[-1] == "position":
            yield from (Completion(text, "value") for text in _POSITIONS)
        if kind := here.compared[0][0].isupper() and self._index.type_of(here.compared[0]):
            for text in self._index.constants([kind]):
                yield Completion(text if text[0] == '"' else f'"{text}"', "value", kind)
        for records in self._records:
            if sample := self._data.at(self._index.paths.path(here.compared, records)):
                for text, times in sample.values.most_common():
                    yield Completion(text, "value", "once" if times == 1 else f"{times:,} times")

    def operands(self, typed: str) -> Iterator[Completion]:
        here, previous = self._here, self._before[-1]
        if previous.text == ".":
            yield from self._members()
            return
        if previous.text == "otherwise":
            yield from map(keyword, ("when", "says"))
            return
        yield from self.values()
        if self._kind == "rule":
            yield from all_of(self._index.other_variables(*self._at, self._column), "variable")
        fields = [each for records in self._records for each in self._fields(records)]
        names = [*fields, *self._lets()]
        if previous.text in ("each", "list") or self._wants_list():
            names.sort(key=lambda each: not each.detail.startswith("a list"))
        yield from names
        for records in self._records:
            yield from self._around(records)
        if typed and not self._index.paths.is_placed(*self._at):
            yield from self._of_any_list()
        if self._kind == "say" or not here.in_expression:
            return
        if previous.text == "{" and self._kind == "rule" and not self._is_inside_words(previous):
            yield from map(keyword, ("each", "list", "rest"))
        for table in self._index.tables.values():
            yield Completion(table.name, "table", table.target, closing="[")
        for function in FUNCTIONS.values():
            said = f"{function.help}. {function.example} gives {function.result}"
            yield Completion(function.name, "function", function.signature, said, "(")
        yield from [keyword("not")] if typed and previous.text != "{" else []

    def _is_inside_words(self, brace: LinePart) -> bool:
        """Whether a brace opens in a string, a word or an argument, where no repeat can."""
        before = self._before[-2:][0]
        joined = before.end == brace.start and before.kind in ("string", "word")
        return joined or brace.enclosed

    def _is_in_heading(self, word: str) -> bool:
        braces = [at for at, part in enumerate(self._before) if part.text == "{"]
        return bool(braces) and any(p.text == word for p in self._before[braces[-1] + 1 :][:1])

    def _wants_list(self) -> bool:
        function = FUNCTIONS.get(self._here.function)
        return bool(function and function.parameter(self._here.position).kind == "list")

    def _members(self) -> Iterator[Completion]:
        holders = self._index.paths.holders(*self._at, self._here)
        for path in holders:
            yield from self._named(path)
        records = (self._data.at(path) for path in holders if not is_table_row(path))
        if any(record and record.fields for record in records):
            yield from self._lets()
        if name_key(self._here.holder[-1]) in (OUTER, *NEIGHBOURS):
            yield from (_built_in(name) for name in SEQUENCE_FIELDS)

    def _fields(self, records: Records) -> Iterator[Completion]:
        """The current record's own fields."""
        yield from self._named(records[-1])
        sample = self._data.at(records[-1])
        if records[1:] and not (sample and sample.fields):
            yield _built_in(ITEM, sample.example if sample else "")

    def _around(self, records: Records) -> Iterator[Completion]:
        if records[1:]:
            yield from (_built_in(name) for name in (ITEM, *SEQUENCE_FIELDS))
            # In the input line's `each`, an item has the fields of its record too.
            prefix = f"{OUTER}." if self._kind != "input" else ""
            yield from [_built_in(OUTER)._replace(text=prefix)] if prefix else []
            yield from (each._replace(text=prefix + each.text) for each in self._named(records[-2]))
        else:
            yield from (_built_in(name) for name in SEQUENCE_FIELDS)
        yield from (_built_in(name)._replace(text=f"{name}.") for name in NEIGHBOURS)

    def _named(self, path: DataPath) -> Iterator[Completion]:
        sample = self._data.at(path)
        for key, each in sample.fields.items() if sample else ():
            if not key.endswith("["):
                yield Completion(each.name, "field", each.detail)

    def _of_any_list(self) -> Iterator[Completion]:
        for path, each in self._data.walk():
            if (holder := self._data.at(path[:-1])) and holder.is_list:
                yield Completion(each.name, "field", f"of each in {holder.name}: {each.detail}")

    def _lets(self) -> Iterator[Completion]:
        for let in self._index.lets.values():
            if (let.file, let.number) != self._at:
                line = self._index.line(let.file, let.number)[:LONGEST_LINE]
                code = [part for part in line_parts(line, "let") if part.kind != "comment"]
                value = line[code[2].start : code[-1].end] if code[3:] else "let"
                sample = self._data.at(self._index.paths.path((let.name,), self._records[0]))
                is_list = sample and sample.is_list and code[-1].text != "]"
                yield Completion(let.name, "let", f"a list {value}" if is_list else value)

    @cached_property
    def _data(self) -> FieldSample:
        """The data's fields or, if there is no corpus, those that the grammar uses as well."""
        if self._given.from_corpus:
            return self._given
        top = _copy(self._given)
        reader = READERS.get(self._index.reader)
        for name in (reader and reader.fields) or ():
            top.add(name)
        for file, number in islice(self._index.expression_lines(), MOST_READ):
            self._add_used(top, file, number)
        return top

    def _add_used(self, top: FieldSample, file: str, number: int) -> None:
        index = self._index
        parts = {part.start + 1: part for part in index.parts(file, number)}
        for name in index.names(file, number):
            at = name.span
            typing = (file, number) == self._at and at.column <= self._column <= at.end_column
            if name.kind == "field" and name.key not in BUILT_IN_FIELDS and not typing:
                written = name.name if name.name[0] == "`" else name.name[0].lower() + name.name[1:]
                holders = index.paths.holders(file, number, parts[at.column])
                for path in (path for path in holders if COMPUTED[0] not in path):
                    holder = top
                    for key in path:
                        holder = holder.fields.setdefault(key, FieldSample(key))
                    holder.add(written)


def _copy(sample: FieldSample) -> FieldSample:
    return replace(sample, fields={key: _copy(inner) for key, inner in sample.fields.items()})


def _built_in(name: str, example: str = "") -> Completion:
    return Completion(name, "field", example or "built in", BUILT_IN_FIELDS[name])
