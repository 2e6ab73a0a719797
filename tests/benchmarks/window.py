"""How soon the window shows, and the longest that anything blocks it. The rows are synthetic.

python -m tests.benchmarks.window [start] [typing] [pages] [table] [outputs]   (it needs a display)
"""

import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from corpora import make_wind
from pcru_studio.engine.bundled import folder
from pcru_studio.gui.evaluation.scores import ScoresPage
from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry, Project, save_project
from tests.gui.standalone import IN_A_FOLDER, standalone

FIRST_PAINT = """
import signal
from pcru_studio.gui import launcher, window

def painted(self, event, earlier=[]):
    if not earlier:
        earlier.append(event)
        print(flush=True)
        signal.raise_signal(signal.SIGINT)

window.MainWindow.paintEvent = painted
launcher.main(["wind"])
"""
PAGES = (
    "Coverage",
    "Suggestions",
    "Changes",
    "Training",
    "Compare",
    "Outputs",
    "Outline",
    "Map",
    "Studies",
)
WIND = (folder("grammars") / "wind.pcru").read_text(encoding="utf-8")


@contextmanager
def watching(studio, title, target):
    """Prints the longest time between two turns of the event loop."""
    beats = [time.perf_counter()]
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    yield
    studio.qtbot.wait(200)
    timer.stop()
    gaps = [1000 * (after - before) for before, after in pairwise(beats)]
    over = sum(gap > target for gap in gaps)
    print(f"  {title:32} longest block {max(gaps):4.0f} ms; {over} over {target}", flush=True)


def project(scratch, grammar, rows):
    (scratch / "g.pcru").write_text(grammar, encoding="utf-8")
    (scratch / "c.tsv").write_text(make_wind.corpus(rows), encoding="utf-8")
    save_project(
        Project(scratch / "g.pcru", (CorpusEntry(scratch / "c.tsv"),)), scratch / "p.pcruproj"
    )
    return ProjectFiles.open(scratch / "p.pcruproj")


def start(studio, scratch):
    times, command = [], [sys.executable, "-c", IN_A_FOLDER + FIRST_PAINT, scratch]
    for _ in range(5):
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
            child.stdout.readline()
            times.append(time.perf_counter() - began)
    print(f"From launch to the first paint: median {statistics.median(times):.2f} s (target 1.5)")


def typing(studio, scratch):
    session, editor = studio.session, studio.window.rules.editor
    extra = [f"Gradually -> Extra{n}\nExtra{n} -> a{n} | b{n} | c{n} more" for n in range(1166)]
    session.open(project(scratch, "\n".join([WIND, *extra, ""]), 2000))
    studio.settle()
    print(f"Typing, with {len(session.grammar.rules):,} rules and 2,000 rows")
    editor.setFocus()
    editor.moveCursor(QTextCursor.MoveOperation.End)
    delays = []
    with watching(studio, "200 characters", 50):
        for line in range(8):
            for key in f"Gradually -> wording {line} ab"[:24]:
                QTest.keyClick(editor, key)
                assert not session.problems_current, "a stale result is shown as current"
                studio.qtbot.wait(80)
            QTest.keyClick(editor, Qt.Key.Key_Return)
            studio.qtbot.wait(600)
        for key in "?(?(?(":
            QTest.keyClick(editor, key)
            began = time.perf_counter()
            while not (session.problems_current and session.problems):
                studio.qtbot.wait(2)
            delays.append(1000 * (time.perf_counter() - began))
            studio.qtbot.wait(1000)
            QTest.keyClick(editor, Qt.Key.Key_Backspace)
            studio.settle()
    usual, most = statistics.median(delays), max(delays)
    print(f"  problems after the last key: median {usual:.0f} ms, most {most:.0f} (target 300)")


def pages(studio, scratch):
    print("The wind example")
    with watching(studio, "opening and training", 100):
        studio.example("wind")
    for page in PAGES:
        with watching(studio, page, 100):
            studio.tab(page)
            studio.settle()
    scores = studio.window.findChild(ScoresPage)
    with watching(studio, "evaluating", 100):
        studio.command("evaluate")
        studio.until(lambda: scores.tables)


def table(studio, scratch):
    files, sentences = project(scratch, WIND, 200_000), studio.tab("Sentences").sentences
    view = sentences.table
    print("200,000 rows")
    with watching(studio, "opening", 100):
        studio.session.open(files)
        studio.until(lambda: view.model().rowCount() == 200_000)
    with watching(studio, "treebanking and training", 100):
        while studio.session.running:
            studio.qtbot.wait(100)
    with watching(studio, "scrolling", 100):
        for step in range(101):
            view.verticalScrollBar().setValue(view.verticalScrollBar().maximum() * step // 100)
            studio.qtbot.wait(10)
    with watching(studio, "sorting by each column", 100):
        for column in range(view.model().columnCount()):
            view.horizontalHeader().setSortIndicator(column, Qt.SortOrder.DescendingOrder)
            studio.qtbot.wait(500)
    with watching(studio, "filtering", 100):
        for key in "veering":
            QTest.keyClick(sentences.search, key)
            studio.qtbot.wait(300)
        studio.until(lambda: view.model().rowCount() < 200_000)


def outputs(studio, scratch):
    rows = (f"Club {n},Town {n % 997},{n % 7},{n % 5}" for n in range(200_000))
    (scratch / "data.csv").write_text("\n".join(["home,away,home goals,away goals", *rows]))
    studio.session.open(ProjectFiles.new())
    studio.session.use_corpus(CorpusEntry(scratch / "data.csv"))
    studio.settle()
    print("The Outputs page, with 200,000 rows")
    began = time.perf_counter()
    with watching(studio, "writing", 100):
        page = studio.tab("Outputs")
        while studio.session.running:
            studio.qtbot.wait(200)
    print(f"  every text after {time.perf_counter() - began:.0f} s")
    with watching(studio, "approving", 100):
        for _ in range(3):
            page.patterns.verdicts.approve.click()
            studio.qtbot.wait(200)
    view = page.texts.table
    with watching(studio, "listing and scrolling", 100):
        page.bar.setCurrentIndex(1)
        for step in range(50):
            studio.qtbot.wait(20)
            view.verticalScrollBar().setValue(view.verticalScrollBar().maximum() * step // 50)
    with watching(studio, "filtering and searching", 100):
        page.filter.setCurrentIndex(1)
        page.filter.activated.emit(1)
        studio.qtbot.wait(200)
        page.search.setText("town 99")
        studio.until(lambda: view.model().rowCount() < 10_000)


if __name__ == "__main__":
    with standalone() as made:
        for part in start, typing, pages, table, outputs:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(*made)
