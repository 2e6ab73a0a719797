"""The list of the grammar's problems."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Signal

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.wording import counted
from pcru_studio.gui.widgets.controls import Chip
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from .gutter import SEVERITY_GLYPHS


class ProblemList(TableView):
    chosen = Signal(Diagnostic)
    fixes_wanted = Signal(Diagnostic, QPoint)  # in a menu at a point of the screen

    def __init__(self) -> None:
        super().__init__("Problems", wraps=True)  # a message may end in an example input
        self.problems: Sequence[Diagnostic] = ()
        self.errors, self.warnings = Chip(), Chip()
        self.horizontalHeader().hide()
        self.picked.connect(lambda row: self.chosen.emit(self.problems[row]))
        self.cell_clicked.connect(lambda _, title: self.offer_fixes() if title == "Fix" else None)

    def show_problems(self, problems: Sequence[Diagnostic], main_file: str) -> None:
        self.problems = found = sorted(
            problems, key=lambda p: (p.severity, p.span.file != main_file, p.span)
        )

        def mark(row: int) -> tuple[str, str]:
            return SEVERITY_GLYPHS[found[row].severity], found[row].severity

        places = [f"{problem.span.line}:{problem.span.column}" for problem in found]
        messages = [
            p.message if p.span.file == main_file else f"In {p.span.file}: {p.message}"
            for p in found
        ]
        fixes = ["Fix…" if problem.fixes else None for problem in found]
        self.fill(
            Column("Place", places, width=8, mark=mark),
            Column("Problem", messages),
            Column("Fix", fixes, "link", width=3),
        )

    def show_status(
        self, current: bool, failure: str, *, is_going_on: bool, unchecked: str
    ) -> None:
        """Show the numbers of errors and warnings, but only while they are up to date.

        `unchecked` says why the data's warnings will not come.
        """
        errors = sum(problem.severity == "error" for problem in self.problems)
        warnings = len(self.problems) - errors
        if failure:
            self.errors.say("Not checked", "error", failure)
        elif not current or (is_going_on and not errors):
            self.errors.say("Checking…")
        elif unchecked and not errors:
            self.errors.say("Data not checked", "warning", unchecked)
        elif self.problems:
            self.errors.say(counted(errors, "error") if errors else "", "error")
        else:
            self.errors.say("✓ None", "good")
        self.warnings.say(counted(warnings, "warning") if warnings and current else "", "warning")

    def offer_fixes(self) -> None:
        if self.row is not None and self.problems[self.row].fixes:
            corner = self.visualRect(self.currentIndex()).bottomLeft()
            self.fixes_wanted.emit(self.problems[self.row], self.viewport().mapToGlobal(corner))
