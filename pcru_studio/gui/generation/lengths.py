"""The mean length of each mode's texts against the corpus's."""

from PySide6.QtWidgets import QWidget

from pcru_studio.engine.wording import counted
from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.chart import Bar, BarChart
from pcru_studio.gui.widgets.controls import Chip, ElidedLabel, tool
from pcru_studio.gui.widgets.layouts import column, row
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.project.open_files import is_synthetic
from pcru_studio.workspace.jobs.generation import HUMAN, Lengths
from pcru_studio.workspace.selection import LengthsSubject
from .texts import source_name


class LengthChart(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._session = hub, hub.session
        self._drawn = LastDrawn()
        self._modes: list[str] = []
        self.chart = BarChart("Mean length in words")
        self.chart.chosen.connect(
            lambda at: self._session.select(subject=LengthsSubject(self._modes[at]))
        )
        self.legend = ElidedLabel(kind="muted")
        self.stale = Chip("Stale", "warning")
        self.export = tool("Export the chart as PNG or SVG", "tray-arrow-down", self.chart.export)
        self.body = EmptyState(self.chart)
        self.tools = row(self.stale, self.legend, None, self.export, spacing=6)
        self.setLayout(column(self.body, margins=(0, 0, 0, 4)))

    def refresh(self) -> None:
        session, result = self._session, self._session.lengths
        lengths, entry = result.value, session.files.corpus
        shown = bool(lengths and lengths.means) and not result.error
        self.stale.setVisible(shown and not result.current)
        self.legend.setVisible(shown)
        self.export.setVisible(shown)
        if entry is None:
            why = "Train on a corpus to set each mode's lengths against those of its texts."
            offer = ("Open a corpus…", self._hub.command("open_corpus"))
            self.body.say("No corpus yet", why, offer)
        elif not session.has_texts:
            self.body.say("This corpus has no texts", "So there are no lengths to compare with.")
        elif result.error:
            self.body.say("The lengths could not be measured", result.error)
        elif lengths is None and result.halted:
            self.body.say("Measuring was cancelled", offer=("Try again", session.resume))
        elif lengths is None:
            self.body.say("Measuring…" if result.running else "The chart appears after training")
        elif not shown:
            self.body.say("Nothing to measure", "No training row has an input that gives a text.")
        else:
            self.body.show_content()
            if self._drawn.changed("lengths", lengths, is_synthetic(entry)):
                self._draw(lengths, is_synthetic(entry))
            subject = session.selection.subject
            mode = subject.mode if isinstance(subject, LengthsSubject) else None
            self.chart.select(self._modes.index(mode) if mode in self._modes else None)

    def _draw(self, lengths: Lengths, synthetic: bool) -> None:
        human = lengths.means[HUMAN]
        bars = []
        for mode, mean in lengths.means.items():
            gap = f"  ({mean / human - 1:+.0%})" if human and mode != HUMAN else ""
            name = source_name(synthetic) if mode == HUMAN else mode
            figure = f"{mean:.1f}{gap}".replace("-", "−")
            bars.append(Bar(name, mean, figure, theme.mode_colour(mode)))
        self._modes = list(lengths.means)
        self.chart.draw(bars, human)
        rows = counted(len(lengths.rows), "synthetic training row" if synthetic else "training row")
        self.legend.setText(f"In words, over {rows}. Click a bar for its texts.")
