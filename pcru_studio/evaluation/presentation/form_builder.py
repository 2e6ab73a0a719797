"""Making the form for an input from the grammar's fields and types."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import LimitError, PcruError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.grammar import input_line
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import ITEM
from pcru_studio.engine.grammar.input_line import Difference, Each, Field, Template, Wording
from pcru_studio.engine.grammar.terms import Item, Nonterminal, Variable, write_term
from pcru_studio.engine.grammar.value_set import NOTHING, TEXT, ValueSet
from pcru_studio.engine.grammar.values import MISSING, Value, number, spell
from pcru_studio.engine.records import json_reader
from pcru_studio.engine.records.fields import column_key, field_key, key_of, names_by_key
from pcru_studio.engine.records.readers import READERS, SEQUENCE_FIELDS, NestedName, Record
from pcru_studio.evaluation.nested_cells import list_answer, object_in, parents_of
from .domains import reader_form
from .field_needs import FieldNeed, FieldNeeds
from .field_questions import LIST_HINT, field_question, is_read, item_questions
from .input_form import (
    MOST_OPTIONS,
    MOST_PARTS,
    NONE,
    AnswerOption,
    FormPart,
    InputForm,
    Question,
    plain,
)

_MOST_NUMBERS = 12  # to choose among; more are typed


class ArgumentUse(NamedTuple):
    """A field of the input line, and the argument that it goes into, if any."""

    field: Field
    relation: str = ""
    position: int = 0
    whole: bool = True  # the argument is the field's value, and no item or difference
    inner: bool = False  # inside `each`, where it may be a field of the items
    as_list: bool = False


def field_uses(
    parts: Iterable[input_line.InputPart], each: Each | None = None
) -> Iterator[ArgumentUse]:
    """Each use of a field in an input line, apart from `index`, `count` and `position`."""
    for part in parts:
        found: list[ArgumentUse] = []
        if isinstance(part, Each):
            yield ArgumentUse(part.field, inner=bool(each), as_list=not part.separator)
            yield from field_uses(part.items, each or part)
        elif isinstance(part, Wording):
            found += (ArgumentUse(field) for field in input_line.fields_in(part.parts))
        elif isinstance(part, Template):
            for at, source in enumerate(part.arguments):
                if isinstance(source, Field):
                    found.append(ArgumentUse(source, part.relation, at))
                elif isinstance(source, Difference):
                    operands = vars(source).values()
                    found += (ArgumentUse(f, part.relation, at, whole=False) for f in operands)
        for use in found:
            if each and use.field.name == ITEM:
                yield use._replace(field=each.field, whole=False)
            elif use.field.name not in SEQUENCE_FIELDS:
                yield use._replace(inner=bool(each))


class FormBuilder:
    """Makes forms. `labels` renames fields and values; the `sample` gives values to suggest."""

    def __init__(
        self, grammar: Grammar, sample: Sequence[Row] = (), labels: Mapping[str, str] | None = None
    ) -> None:
        self.grammar, self._forms = grammar, FormReader(grammar)
        self._labels = {field_key(name): label for name, label in (labels or {}).items()}
        self._order = {value.key: at for at, value in enumerate(grammar.named_values)}
        self._seen: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._spellings: dict[str, str] = {}  # of the fields' names, by key
        self._has_several = False  # whether any input has had several records
        fields = grammar.input.fields if grammar.input else ()
        self._quoted = {key_of(field) for field in fields if field.quoted}
        self._needs = FieldNeeds(grammar)
        self._heads = {key_of(need.path[0]) for need in self._needs.records.values()}
        self._objects: set[str] = set()  # the columns that have held an object which rules read
        for row in sample if grammar.input else ():
            with suppress(PcruError):
                self._learn(self._records(row))

    def of(self, row: Row) -> InputForm:
        """The row's form, which is blank if it has no input."""
        line = self.grammar.input
        if line is None:
            form = InputForm(None, tuple(map(self._item_part, self._forms.of_row(row).items)))
        elif own := reader_form(line.reader):
            form = own.build(row.input)
        else:
            records = self._records(row) if self._forms.has_input(row) else [{}]
            form = self._of_records(line, records)
        if len(form.parts) > MOST_PARTS:
            raise LimitError(f"This input has over {MOST_PARTS} parts, which is too many to show.")
        parts = (
            replace(p, questions=tuple(map(self._relabelled, p.questions))) for p in form.parts
        )
        return replace(form, parts=tuple(parts))

    def _records(self, row: Row) -> Sequence[Record]:
        assert self.grammar.input
        reader, row = READERS[self.grammar.input.reader], as_read(row, self.grammar.input)
        if reader.reads_cells and row.columns:
            records = [self._opened(row.columns)]  # under the names that the corpus gives them
        else:
            records = [*reader.read(row.input, row.columns)]
        return [
            {name: value for name, value in record.items() if self._is_meant(name, record)}
            for record in records
        ]

    def _opened(self, cells: Record) -> Record:
        """A row's cells, with the fields of the objects that the rules read in their place."""
        opened: dict[str, str] = {}
        for name, cell in cells.items():
            if field_key(name) in self._heads and object_in(cell):
                self._objects.add("_".join(name.split()))
                opened |= json_reader.read(json_reader.of_cells({name: cell}), {})[0]
            else:
                opened[name] = cell
        return opened

    def _key(self, name: str) -> str:
        return column_key(name) if column_key(name) in self._quoted else field_key(name)

    def _is_meant(self, name: str, record: Record) -> bool:
        """Whether the grammar can mean this column: beside "Goals", "Goals %" needs backticks."""
        return names_by_key(tuple(record))[self._key(name)] == name

    def _learn(self, records: Sequence[Record]) -> None:
        self._has_several |= len(records) > 1
        for record in records:
            for name, value in record.items():
                self._spellings.setdefault(self._key(name), name)
                self._seen[self._key(name)][value] = None

    def _of_records(self, line: input_line.InputLine, records: Sequence[Record]) -> InputForm:
        self._learn(records)
        questions = self._questions(line)
        lists = [question.name for question in questions if question.is_list]
        parts = []
        for record in records:
            cells = {self._spellings[self._key(name)]: value for name, value in record.items()}
            cells |= {name: list_answer(cells[name]) for name in lists if name in cells}
            # A blank answer is kept under the question's own name, which knows its nesting.
            blanks = {q.name: "" for q in questions if parents_of(q.name) and q.name not in cells}
            parts.append(FormPart(questions, cells | blanks))
        reader = READERS[line.reader]
        repeats = not reader.reads_cells and (self._has_several or reader.takes_lists)
        return InputForm(line.reader, tuple(parts), repeats, objects=frozenset(self._objects))

    def _questions(self, line: input_line.InputLine) -> tuple[Question, ...]:
        types: dict[str, ValueSet] = {}
        lists, item_needs = set(), dict(self._needs.items)
        for use in field_uses(line.items):
            key = self._key(use.field.name)
            if use.inner:
                item_needs.setdefault(key, FieldNeed())
            if (use.inner and key not in self._spellings) or key in self.grammar.lets:
                continue
            name = self._spellings.setdefault(key, use.field.name)
            typed = use.relation and use.whole
            values = self.grammar.argument_type(use.relation, use.position) if typed else NOTHING
            types[name] = types.get(name, NOTHING).union(values)
            if use.as_list:
                lists.add(name)
        needs = self._record_needs(line)
        objects = {field_key(p) for name in self._spellings.values() for p in parents_of(name)}
        questions = []
        # The author's own order of columns reads better than that of the arguments.
        for key, name in self._spellings.items():
            seen = [value for value in self._seen[key] if value]
            is_read_here = key in needs or key in self._heads or is_read(name, needs)
            if name not in types and (not is_read_here or (key in objects and not seen)):
                continue
            need = needs.get(key, FieldNeed())
            if columns := self._columns(key, need, seen, item_needs):
                questions.append(Question(name, plain(name), columns=columns))
            elif name in lists:
                questions.append(Question(name, plain(name), hint=LIST_HINT, is_list=True))
            elif name in types and (types[name] not in (NOTHING, TEXT) or not is_read_here):
                questions.append(
                    self._field_question(name, TEXT if types[name].is_empty else types[name])
                )
            else:
                questions.append(field_question(name, need, seen))
        return tuple(questions)

    def _record_needs(self, line: input_line.InputLine) -> dict[str, FieldNeed]:
        """What the rules need of a record. A field that no row has gets the grammar's spelling."""
        needs, spellings = dict(self._needs.records), self._spellings
        if any(isinstance(part, Each) for part in line.items):  # whose items have these fields too
            needs |= {key: need for key, need in self._needs.items.items() if key in spellings}
        for key, need in needs.items():
            names, head = [each.name for each in need.path], key_of(need.path[0])
            is_list = "list" in needs.get(head, FieldNeed()).kinds or any(self._seen[head])
            is_object = any(
                other.startswith(f"{key}_") and needs[other].path[1:] for other in needs
            )
            if key in spellings or (names[1:] and is_list) or (is_object and not is_list):
                continue
            if names[1:] and head in needs and READERS[line.reader].reads_cells:
                self._objects.add(names[0])
            nests = READERS[line.reader].nests_fields or names[0] in self._objects
            parents = ["_".join(names[:at]) for at in range(1, len(names))] if nests else []
            if not any(
                field_key(p) == key for name in spellings.values() for p in parents_of(name)
            ):
                spellings[key] = NestedName.of("_".join(names), parents)
        return needs

    def _columns(
        self, key: str, need: FieldNeed, seen: Sequence[str], needs: Mapping[str, FieldNeed]
    ) -> tuple[Question, ...]:
        """The questions for the items of a list of records. None for any other field."""
        if any(value != "[]" for value in seen) or "list" not in need.kinds:
            return item_questions(key, seen, needs, self._needs.records)
        # With no example, an item is taken to have the fields that no other list has.
        listed = " ".join(cell for cells in self._seen.values() for cell in cells if "{" in cell)
        names = (need.path[0].name for need in needs.values() if need.path)
        unseen = (name for name in names if f'"{name}"'.casefold() not in listed.casefold())
        return tuple(
            field_question(n, needs.get(field_key(n), need), ()) for n in dict.fromkeys(unseen)
        )

    def _field_question(self, name: str, values: ValueSet) -> Question:
        seen = [value for value in self._seen[self._key(name)] if value]
        spellings = {field_key(value): value for value in seen}
        options = [
            AnswerOption(spellings.get(field_key(v.text), v.text), _value_label(v))
            for v in self._members(values)
        ]
        question = _question(name, plain(name), values, AnswerOption("", NONE), options)
        if question.closed or question.numeric:
            return question
        if seen and all(map(number, seen)) and not options:
            return replace(question, numeric=True)
        known = {option.value for option in options}
        options += (AnswerOption(v, v) for v in sorted(seen) if v not in known and v[0] not in "[{")
        return replace(question, options=tuple(options[:MOST_OPTIONS]))

    def _item_part(self, item: Item) -> FormPart:
        if not isinstance(item, Nonterminal):
            return FormPart((), {}, str(item))
        grammar, questions = self.grammar, []
        starts = (each for each in grammar.start if isinstance(each, Nonterminal))
        lefts = (grammar.rules[rule].left for rule in grammar.relations.get(item.relation, ()))
        patterns = [each for each in (item, *starts, *lefts) if each.relation == item.relation]
        for at, argument in enumerate(item.arguments):
            values = grammar.argument_type(item.relation, at)
            variables = (p.arguments[at] for p in patterns if isinstance(p.arguments[at], Variable))
            # A `start` that the grammar leaves out has `_1` and so on, which tell nobody anything.
            names = (name for name in map(str, variables) if not name.startswith("_"))
            name = next(names, f"Value {at + 1}")
            label = self._label(name, plain(name))
            questions.append(self._argument_question(str(at), label, values, argument))
        cells = {
            question.name: _answer(argument, question.verbatim)
            for question, argument in zip(questions, item.arguments, strict=True)
        }
        return FormPart(tuple(questions), cells, write_term(item.relation, ()))

    def _argument_question(
        self, name: str, label: str, values: ValueSet, given: Value | Variable
    ) -> Question:
        members = self._members(values)
        known = [each for each in (*members, given) if each != MISSING]
        strings = [each for each in known if isinstance(each, Value) and each.is_string]
        verbatim = {str(each) for each in known if each not in strings}
        # A string stands bare, unless it would then be taken for something else.
        verbatim |= {
            str(each)
            for each in strings
            if each.text in ("", *verbatim)
            or each.text != each.text.strip()
            or (values.has_numbers and number(each.text))
        }
        options = [AnswerOption(_answer(value, verbatim), _value_label(value)) for value in members]
        if isinstance(given, Variable):
            options.insert(0, AnswerOption(given.name, "any"))
        absent = AnswerOption("", NONE) if values.has(MISSING) else None
        question = _question(name, label, values, absent, options)
        return replace(question, verbatim=frozenset(verbatim), takes_numbers=values.has_numbers)

    def _members(self, values: ValueSet) -> list[Value]:
        """The values to offer, in the author's order."""
        named = [value for value in values.named() if values.has(value) and value != MISSING]
        named.sort(key=lambda value: self._order.get(value.key, 0))
        numbers = ValueSet(whole=values.whole, fractions=values.fractions)
        return named + list(
            islice(numbers.members(), _MOST_NUMBERS) if _has_few_numbers(values) else ()
        )

    def _label(self, name: str, default: str) -> str:
        return self._labels.get(field_key(name), default)

    def _relabelled(self, question: Question) -> Question:
        options = (AnswerOption(v, self._label(v, label)) for v, label in question.options)
        label = self._label(question.name, question.label)
        columns = tuple(map(self._relabelled, question.columns))
        return replace(question, label=label, options=tuple(options), columns=columns)


def _question(
    name: str,
    label: str,
    values: ValueSet,
    absent: AnswerOption | None,
    options: Sequence[AnswerOption],
) -> Question:
    if values.size is not None and _has_few_numbers(values) and len(options) <= MOST_OPTIONS:
        return Question(name, label, (*filter(None, [absent]), *options), closed=True)
    numeric = values.has_numbers and not values.has_any_text
    hint = _range_hint(values) if numeric else ""
    return Question(name, label, tuple(options), numeric=numeric, hint=hint)


def _has_few_numbers(values: ValueSet) -> bool:
    size = ValueSet(whole=values.whole, fractions=values.fractions).size
    return size is not None and size <= _MOST_NUMBERS


def _range_hint(values: ValueSet) -> str:
    if values.fractions or not values.whole:
        return "A number"
    low, high = values.whole[0][0], values.whole[-1][0] - 1
    ends = ((word, end) for word, end in (("from", low), ("to", high)) if isinstance(end, int))
    return " ".join(["A whole number", *(f"{word} {spell(end)}" for word, end in ends)])


def _value_label(value: Value) -> str:
    return value.text if value.is_string else value.text.replace("_", " ")


def _answer(argument: Value | Variable, verbatim: Collection[str]) -> str:
    if argument == MISSING:
        return ""
    if isinstance(argument, Variable) or str(argument) in verbatim:
        return str(argument)
    return argument.text
