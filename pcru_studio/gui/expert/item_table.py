"""A list of records in the form, as a small table with a line for each item."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from pcru_studio.engine.wording import count_text
from pcru_studio.evaluation.presentation.input_form import MOST_ITEMS, AnyCell, InputForm, ItemCell
from pcru_studio.gui.widgets.controls import ElidedLabel, button, label, tool

Change = Callable[[InputForm], InputForm]


def item_table(
    form: InputForm,
    table: AnyCell,
    box: Callable[[AnyCell], QWidget],
    reshape: Callable[[Change], None],
) -> QGridLayout:
    """`box` makes the widget for a cell, and `reshape` takes an item's adding or removal."""
    question, size = form.question(table), len(form.items(table))
    simple = [each for each in question.columns if not each.columns]
    grid, line, last = QGridLayout(), 0, len(simple) + 1
    grid.setHorizontalSpacing(6)
    grid.setVerticalSpacing(3)
    grid.setColumnStretch(1, 1)
    for place, column in enumerate(simple if size else (), 1):
        grid.addWidget(ElidedLabel(column.label, "muted"), 0, place)
        grid.setColumnStretch(place, 1)
    for at in range(min(size, MOST_ITEMS)):
        line += 1
        grid.addWidget(label(str(at + 1), "muted"), line, 0)
        for place, column in enumerate(simple, 1):
            grid.addWidget(box(ItemCell(table, at, column.name)), line, place)
        remove = partial(reshape, partial(InputForm.without_item, table=table, item=at))
        grid.addWidget(tool(f"Remove {form.name(table)} {at + 1}", "close", remove), line, last + 1)
        for column in (each for each in question.columns if each.columns):
            line += 1
            inner = item_table(form, ItemCell(table, at, column.name), box, reshape)
            inner.setContentsMargins(14, 0, 0, 0)
            grid.addLayout(inner, line, 1, 1, last)
    end: QWidget = label(f"and {count_text(size - MOST_ITEMS)} more", "muted")
    if size < MOST_ITEMS:
        add = partial(reshape, partial(InputForm.with_item, table=table))
        end = button(f"Add to {question.label[:30]}", add, "plus", "link")
        end.setAccessibleName(f"Add to {form.name(table)}")
    if size != MOST_ITEMS:
        grid.addWidget(end, line + 1, 0, 1, last + 1, Qt.AlignmentFlag.AlignLeft)
    return grid
