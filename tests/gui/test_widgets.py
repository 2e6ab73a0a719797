import csv
import random
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pcru_studio.gui import theme
from pcru_studio.gui.widgets import tree_layout
from pcru_studio.gui.widgets.chart import Bar, BarChart
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.gui.widgets.text import from_utf16, to_utf16
from pcru_studio.gui.widgets.tree import DrawnNode, TreeView
from tests.gui.driving import answering, click, shown


@pytest.fixture
def show(qtbot):
    def put_on_screen(widget):
        qtbot.addWidget(widget)
        widget.resize(600, 300)
        widget.show()
        return widget

    return put_on_screen


def sort_by(table, number):
    top = table.horizontalHeader()
    click(top.viewport(), QPoint(top.sectionViewportPosition(number) + 20, 8))


def test_a_table_sorts_filters_copies_and_exports_what_it_shows(show, tmp_path):
    table = show(TableView("Things"))
    names = ["pear", "=1+1", "Apple", "peach"]
    table.fill(Column("Name", names, searched=True), Column("Size", [10, 9, 10**30, 2], "number"))
    table.choose(0)
    sort_by(table, 1)
    assert shown(table, "Name") == ["peach", "=1+1", "pear", "Apple"] and table.row == 0
    sort_by(table, 0)
    assert shown(table, "Name") == ["=1+1", "Apple", "peach", "pear"]
    with answering(tmp_path / "things"):
        table.actions()[1].trigger()
    rows = list(csv.reader((tmp_path / "things.csv").read_text("utf-8-sig").splitlines()))
    assert rows[:3] == [["Name", "Size"], ["'=1+1", "9"], ["Apple", str(10**30)]]
    table.search("PEA")
    table.selectAll()
    QTest.keyClick(table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text().splitlines() == ["peach\t2", "pear\t10"]


def test_a_large_table_draws_only_the_rows_in_view(show, qtbot):
    drawn = set()
    table = show(TableView("Many"))
    table.fill(Column("N", range(200_000), "number", show=lambda n: drawn.add(n) or str(n)))
    sort_by(table, 0)
    sort_by(table, 0)
    qtbot.waitUntil(lambda: table.source.rows[0] == 199_999)
    table.scrollToTop()
    table.selectAll()
    table.grab()
    assert 199_999 in drawn and len(drawn) < 100


@pytest.mark.parametrize("seed", range(20))
def test_no_two_nodes_of_a_level_overlap(seed):
    chance = random.Random(seed)
    parents, path = [], []
    for node in range(60):
        del path[chance.randint(max(0, len(path) - 3), len(path)) :]
        parents.append(path[-1] if path else -1)
        path.append(node)
    widths = [chance.uniform(5, 120) for _ in parents]
    xs, depths = tree_layout.centres(parents, widths, 4), tree_layout.depths(parents)
    leaves = [node for node in range(60) if node not in parents]
    for line in [leaves, *([n for n in range(60) if depths[n] == d] for d in set(depths))]:
        for left, right in pairwise(line):
            assert xs[left] + widths[left] / 2 < xs[right] - widths[right] / 2


def test_a_very_deep_tree_is_drawn_zoomed_and_exported(show, tmp_path):
    tree = show(TreeView("Tree"))
    tree.draw(
        [*(DrawnNode(f"A{n}", n - 1, "symbol") for n in range(3000)), DrawnNode("a", 2999, "word")]
    )
    before = tree.zoom
    QTest.keyClick(tree, Qt.Key.Key_Plus)
    assert tree.zoom > before
    QTest.keyClick(tree, Qt.Key.Key_0)
    assert tree.zoom < before
    tree.write(tmp_path / "deep.png")
    assert QImage(str(tmp_path / "deep.png")).height() > 30_000


@pytest.mark.parametrize("kind", ["tree", "chart"])
def test_pictures_export_as_png_and_svg(show, tmp_path, kind):
    if kind == "tree":
        view, ink = show(TreeView("Tree")), theme.LIGHT.raised
        view.draw([DrawnNode("S", -1, "symbol"), DrawnNode("<b>&", 0, "word")])
    else:
        view, ink = show(BarChart("Chart")), theme.MODE_COLOURS["greedy"]
        view.draw([Bar("<b>&", 3, "3.0", theme.mode_colour("greedy"))], 2)
    for name in ("picture", "picture.svg"):
        with answering(tmp_path / name):
            view.export()
    image = QImage(str(tmp_path / "picture.png"))
    assert ink in {image.pixelColor(image.width() // 2, y).name() for y in range(image.height())}
    assert "<b>&" in "".join(ElementTree.parse(tmp_path / "picture.svg").getroot().itertext())


def test_positions_convert_between_code_points_and_utf16():
    text = "a🌧风𝒳b"
    assert [to_utf16(text, index) for index in range(6)] == [0, 1, 3, 4, 6, 7]
    assert [from_utf16(text, position) for position in range(8)] == [0, 1, 1, 2, 3, 3, 4, 5]


def test_a_long_table_is_sorted_between_events_and_keeps_its_row(qtbot):
    values = [f"w{n * 7919 % 1000}" for n in range(25_000)]
    table = TableView("Long")
    qtbot.addWidget(table)
    table.fill(Column("Word", values, searched=True))
    table.choose(123)
    table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    wanted = sorted(range(25_000), key=values.__getitem__, reverse=True)
    assert table.source.rows[0] == 0
    qtbot.waitUntil(lambda: table.source.rows == wanted)
    assert table.row == 123
