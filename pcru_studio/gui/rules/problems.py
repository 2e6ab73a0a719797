"""The strip under the editor that lists the grammar's problems."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from pcru_studio.errors import Diagnostic
from pcru_studio.gui.rules.editor import SEVERITY_GLYPHS
from pcru_studio.gui.widgets.parts import Chip, column, frame, label, row
from pcru_studio.gui.widgets.table import Table
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.workspace.wording import counted

MOST_ROWS = 4  # the list grows to this many, then scrolls


class ProblemStrip(QWidget):
    """One line high while there is nothing to list."""

    chosen = Signal(Diagnostic)

    def __init__(self) -> None:
        super().__init__()
        self.problems: Sequence[Diagnostic] = ()
        self.errors, self.warnings = Chip(), Chip()
        self.place = label(kind="muted")
        self.table = Table("Problems")
        self.table.horizontalHeader().hide()
        self.table.picked.connect(lambda row: self.chosen.emit(self.problems[row]))
        self.table.hide()
        parts = (label("Problems", "title"), self.errors, self.warnings, None, self.place)
        top = frame("footer", row(*parts, margins=(12, 5, 12, 5), spacing=6))
        self.setLayout(column(top, self.table, margins=(0, 0, 0, 1)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_problems(self, problems: Sequence[Diagnostic] | None, file: str) -> None:
        """None means that the grammar has not been checked yet."""
        self.problems = found = sorted(problems or (), key=lambda p: (p.severity, p.span))
        errors = sum(problem.severity == "error" for problem in found)
        if found or problems is None:
            self.errors.say(counted(errors, "error") if errors else "", "error")
        else:
            self.errors.say("✓ None", "good")
        warnings = len(found) - errors
        self.warnings.say(counted(warnings, "warning") if warnings else "", "warning")

        def mark(row: int) -> tuple[str, str]:
            return SEVERITY_GLYPHS[found[row].severity], found[row].severity

        places = [f"{problem.span.line}:{problem.span.column}" for problem in found]
        messages = [f"In {p.span.file}: " * (p.span.file != file) + p.message for p in found]
        self.table.fill([Column("Place", places, width=8, mark=mark), Column("Problem", messages)])
        height = self.table.verticalHeader().defaultSectionSize()
        self.table.setFixedHeight(height * min(len(found), MOST_ROWS) + 2)
        self.table.setVisible(bool(found))
