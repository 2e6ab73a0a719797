"""Tables that fit their columns and rows."""

from pcru_studio.gui.widgets.fitting import FittedTable, fit_column
from pcru_studio.gui.widgets.table_model import Column

LONG = "many words " * 12


def test_rows_wrap_only_as_far_as_all_stay_in_view(qtbot):
    table = FittedTable("Texts")
    qtbot.addWidget(table)
    rows = table.verticalHeader()
    least = rows.defaultSectionSize()
    table.resize(200, 7 * least)
    table.show()
    table.fill(Column("Text", [LONG, "few", LONG], "code"))
    qtbot.waitUntil(lambda: table.rowHeight(2) > least)
    assert table.rowHeight(1) == least
    assert rows.length() <= table.viewport().height()
    table.resize(200, 3 * least)
    qtbot.waitUntil(lambda: rows.length() == 3 * least)


def test_a_column_follows_its_longest_text_up_to_a_limit(qtbot):
    table, widths = FittedTable("Names"), []
    qtbot.addWidget(table)
    for length in 8, 16, 20, 40:
        table.fill(Column("Name", ["x", "x" * length], "code", 5))
        fit_column(table, 0, 20)
        widths.append(table.columnWidth(0))
    assert widths[0] < widths[1] < widths[2] == widths[3]
