"""The data behind each phrase of a text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex

from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Nonterminal, nonterminals
from pcru_studio.engine.model.realisation import Choice, Realisation
from pcru_studio.engine.records.fields import field_key
from pcru_studio.evaluation.presentation.domains import DerivedField, reader_form
from pcru_studio.evaluation.presentation.form_builder import uses
from pcru_studio.evaluation.presentation.input_form import FormCell, InputForm

_Cells = frozenset[FormCell]


class Phrase(NamedTuple):
    start: int
    end: int
    cells: _Cells  # none for wording that no data decides


def traced(
    grammar: Grammar, form: Form, input_form: InputForm, realised: Realisation
) -> list[Phrase]:
    """Follows each cell down the derivation, as rules hand their arguments on."""
    tops = [at for at, item in enumerate(form.items) if isinstance(item, Nonterminal)]
    arguments: list[Sequence[_Cells]] = []  # of each choice's symbol
    behind: list[_Cells] = []
    for choice in realised.choices:
        if choice.parent is None:
            own = _from_input(grammar, input_form, form, tops[choice.position], choice.record or 0)
        else:
            own = _handed_on(grammar, realised.choices[choice.parent], arguments, choice)
        arguments.append(own)
        above = frozenset[FormCell]() if choice.parent is None else behind[choice.parent]
        behind.append(frozenset[FormCell]().union(*own) or above)
    phrases: list[Phrase] = []
    for start, end, maker in realised.words:
        if start == end:
            continue
        word = realised.text[start:end]
        cells = _every_cell(input_form) if maker is None else behind[maker]
        named = frozenset(cell for cell in cells if _finds(input_form, cell, word))
        if named or maker is None:
            cells = named
        if phrases and phrases[-1].cells == cells:
            start = phrases.pop().start
        phrases.append(Phrase(start, end, cells))
    return phrases


def matched(input_form: InputForm, text: str) -> list[Phrase]:
    """For a text with no derivation: the places where it repeats a value."""
    found: dict[tuple[int, int], set[FormCell]] = {}
    for cell in _every_cell(input_form):
        for stretch in _finds(input_form, cell, text):
            found.setdefault(stretch, set()).add(cell)
    phrases: list[Phrase] = []
    for start, end in sorted(found, key=lambda stretch: (stretch[0], -stretch[1])):
        if not phrases or start >= phrases[-1].end:
            phrases.append(Phrase(start, end, frozenset(found[start, end])))
    return phrases


def _from_input(
    grammar: Grammar, input_form: InputForm, form: Form, item: int, record: int
) -> list[_Cells]:
    top = form.items[item]
    assert isinstance(top, Nonterminal)
    if grammar.input is None:
        return [_stated(input_form, [FormCell(item, str(at))]) for at in range(len(top.arguments))]
    own = [use for use in uses(grammar.input.items) if use.relation == top.relation]
    shared = sum(each.relation == top.relation for each in grammar.input.templates()) > 1
    found = []
    for at, argument in enumerate(top.arguments):
        fields = [use.field for use in own if use.position == at]
        cells = _stated(
            input_form, (c for f in fields for c in _cells(input_form, record + f.offset, f.name))
        )
        # Where several parts of the input line have one relation, the value tells them apart.
        holders = frozenset(c for c in cells if _finds(input_form, c, str(argument)))
        found.append(holders if shared and holders else cells)
    return found


def _handed_on(
    grammar: Grammar, parent: Choice, arguments: Sequence[Sequence[_Cells]], choice: Choice
) -> list[_Cells]:
    assert choice.parent is not None
    rule = grammar.rules[parent.rule]
    given = list(zip(rule.left.arguments, arguments[choice.parent], strict=True))
    return [
        frozenset(cell for pattern, cells in given if pattern == argument for cell in cells)
        for argument in list(nonterminals(rule.right))[choice.position].arguments
    ]


def _cells(input_form: InputForm, part: int, field: str) -> Iterator[FormCell]:
    if not 0 <= part < len(input_form.parts):
        return
    known = own_form.derived if (own_form := reader_form(input_form.reader)) else {}
    names, changes = known.get(field, DerivedField((field,)))
    keys = set(map(field_key, names))
    own = [q.name for q in input_form.parts[part].questions if field_key(q.name) in keys]
    stating = [at for at in range(part + 1) if any(map(input_form.parts[at].value, own))]
    if part in stating:
        yield from (FormCell(at, name) for at in stating[-1 - changes :] for name in own)


def _stated(input_form: InputForm, cells: Iterable[FormCell]) -> _Cells:
    return frozenset(cell for cell in cells if input_form.parts[cell.part].value(cell.name))


def _every_cell(input_form: InputForm) -> _Cells:
    cells = (
        FormCell(at, q.name) for at, part in enumerate(input_form.parts) for q in part.questions
    )
    return _stated(input_form, cells)


def _finds(input_form: InputForm, cell: FormCell, text: str) -> list[tuple[int, int]]:
    """Where a text has the cell's value, or one of its items, as whole words."""
    value = input_form.parts[cell.part].value(cell.name)
    items = {value, *(item.strip(' "') for item in value.split(";"))}
    items |= {item.lstrip("0") for item in items if item.isdigit()}
    options = [item for item in items if item]
    found = regex.finditer(r"(?i)(?<!\w)\L<options>(?!\w)", text, options=options)
    return [each.span() for each in found] if options else []
