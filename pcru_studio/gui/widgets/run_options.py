"""What the options for training and for evaluation share: their grid, and start and Cancel."""

from PySide6.QtWidgets import QGridLayout, QWidget

from .controls import ProgressBar, Slot, button, label
from .layouts import Margins, row


class RunButtons:
    """A button that starts a job, the Cancel that replaces it meanwhile, and a progress bar."""

    def __init__(self, text: str, start: Slot, cancel: Slot, progress_name: str) -> None:
        self.start = button(text, start, "play", "primary")
        self.cancel = button("Cancel", cancel, "stop")
        self.layout = row(self.start, self.cancel)
        self.progress = ProgressBar(progress_name)

    def show_state(self, running: bool, can_start: bool) -> None:
        focused = self.start.hasFocus() or self.cancel.hasFocus()
        self.start.setVisible(not running)
        self.start.setEnabled(can_start)
        self.cancel.setVisible(running)
        if focused:
            (self.cancel if running else self.start).setFocus()
        self.progress.setVisible(running)


def options_grid(owner: QWidget, *titles: str, margins: Margins) -> QGridLayout:
    """A grid with a title at the start of each line. Its second column takes the spare room."""
    grid = QGridLayout(owner)
    grid.setContentsMargins(*margins)
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(6)
    grid.setColumnStretch(1, 1)
    for line, title in enumerate(titles):
        grid.addWidget(label(title, "muted"), line, 0)
    return grid
