"""The data behind each phrase of a text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex

from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Nonterminal, Rule, nonterminals
from pcru_studio.engine.model.realisation import Realisation
from pcru_studio.engine.records.fields import field_key
from .domains import DerivedField, reader_form
from .form_builder import field_uses
from .input_form import FormCell, InputForm

_Cells = frozenset[FormCell]


class Phrase(NamedTuple):
    start: int
    end: int
    cells: _Cells  # none for wording that no data decides


def trace_phrases(
    grammar: Grammar, form: Form, input_form: InputForm, realised: Realisation
) -> list[Phrase]:
    """A text's phrases, by following each cell down the derivation through rules' arguments."""
    tops = [at for at, item in enumerate(form.items) if isinstance(item, Nonterminal)]
    arguments: list[Sequence[_Cells]] = []  # of each choice's symbol
    behind: list[_Cells] = []
    for choice in realised.choices:
        if choice.parent is None:
            own = _input_cells(grammar, input_form, form, tops[choice.position], choice.record or 0)
        else:
            rule = grammar.rules[realised.choices[choice.parent].rule]
            own = _passed_down(rule, arguments[choice.parent], choice.position)
        arguments.append(own)
        above = frozenset[FormCell]() if choice.parent is None else behind[choice.parent]
        behind.append(frozenset[FormCell]().union(*own) or above)
    phrases: list[Phrase] = []
    for start, end, chooser in realised.words:
        if start == end:
            continue
        word = realised.text[start:end]
        cells = _filled_cells(input_form) if chooser is None else behind[chooser]
        named = frozenset(cell for cell in cells if _mentions(input_form, cell, word))
        if named or chooser is None:
            cells = named
        if phrases and phrases[-1].cells == cells:
            start = phrases.pop().start
        phrases.append(Phrase(start, end, cells))
    return phrases


def match_phrases(input_form: InputForm, text: str) -> list[Phrase]:
    """The phrases of a text with no derivation: the places where it repeats a value."""
    found: dict[tuple[int, int], set[FormCell]] = {}
    for cell in _filled_cells(input_form):
        for span in _mentions(input_form, cell, text):
            found.setdefault(span, set()).add(cell)
    phrases: list[Phrase] = []
    for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
        if not phrases or start >= phrases[-1].end:
            phrases.append(Phrase(start, end, frozenset(found[start, end])))
    return phrases


def _input_cells(
    grammar: Grammar, input_form: InputForm, form: Form, item: int, record: int
) -> list[_Cells]:
    top = form.items[item]
    assert isinstance(top, Nonterminal)
    if grammar.input is None:
        return [_filled(input_form, [FormCell(item, str(at))]) for at in range(len(top.arguments))]
    own = [use for use in field_uses(grammar.input.items) if use.relation == top.relation]
    shared = sum(each.relation == top.relation for each in grammar.input.templates()) > 1
    found = []
    for at, argument in enumerate(top.arguments):
        fields = [use.field for use in own if use.position == at]
        cells = _filled(
            input_form, (c for f in fields for c in _cells(input_form, record + f.offset, f.name))
        )
        # Where several parts of the input line have one relation, the value tells them apart.
        holders = frozenset(c for c in cells if _mentions(input_form, c, str(argument)))
        found.append(holders if shared and holders else cells)
    return found


def _passed_down(rule: Rule, left: Sequence[_Cells], position: int) -> list[_Cells]:
    """The cells of each argument of a nonterminal on a rule's right, given those on its left."""
    given = list(zip(rule.left.arguments, left, strict=True))
    return [
        frozenset(cell for pattern, cells in given if pattern == argument for cell in cells)
        for argument in list(nonterminals(rule.right))[position].arguments
    ]


def _cells(input_form: InputForm, part: int, field: str) -> Iterator[FormCell]:
    """The form's cells behind a field, and the previous part's too if it compares the two."""
    if not 0 <= part < len(input_form.parts):
        return
    known = own_form.derived if (own_form := reader_form(input_form.reader)) else {}
    names, is_change = known.get(field, DerivedField((field,)))
    keys = set(map(field_key, names))
    own = [q.name for q in input_form.parts[part].questions if field_key(q.name) in keys]
    stating = [at for at in range(part + 1) if any(map(input_form.parts[at].value, own))]
    if part in stating:
        yield from (FormCell(at, name) for at in stating[-2 if is_change else -1 :] for name in own)


def _filled(input_form: InputForm, cells: Iterable[FormCell]) -> _Cells:
    return frozenset(cell for cell in cells if input_form.parts[cell.part].value(cell.name))


def _filled_cells(input_form: InputForm) -> _Cells:
    cells = (
        FormCell(at, q.name) for at, part in enumerate(input_form.parts) for q in part.questions
    )
    return _filled(input_form, cells)


def _mentions(input_form: InputForm, cell: FormCell, text: str) -> list[tuple[int, int]]:
    """Where a text has the cell's value, or one of its items, as whole words."""
    value = input_form.parts[cell.part].value(cell.name)
    items = {value, *(item.strip(' "') for item in value.split(";"))}
    items |= {item.lstrip("0") for item in items if item.isdigit()}
    options = [item for item in items if item]
    found = regex.finditer(r"(?i)(?<!\w)\L<options>(?!\w)", text, options=options)
    return [each.span() for each in found] if options else []
