"""The chart that goes with each table."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QStackedWidget

from pcru_studio.evaluation.scores import summary
from pcru_studio.evaluation.scores.figures import METRICS, Evaluation, Tally
from pcru_studio.evaluation.scores.summary import CORPUS
from pcru_studio.gui import theme
from pcru_studio.gui.widgets.chart import Bar, BarChart, Chart, LineChart, Series
from pcru_studio.workspace.wording import duration, percent

TITLES = {
    "scores": "Held-out BLEU-4",
    **{metric: f"Mean {name} of a text, with its 95% interval" for metric, name in METRICS.items()},
    "values": "Texts with a missing, wrong or invented value",
    "missing_fields": "Texts that leave out a value of any field",
    "wrong_fields": "Texts with a wrong or invented value of any field",
    "lengths": "Mean length in words",
    "distribution": "Lengths against the corpus",
    "time": "Time for a text",
    "curve": "Learning curve",
}
_SHARES: dict[str, Callable[[Tally], float]] = {
    "values": lambda tally: tally.faulty,
    "missing_fields": lambda tally: tally.missing,
    "wrong_fields": lambda tally: tally.untrue,
}


class Charts(QStackedWidget):
    chosen = Signal(str)  # a system

    def __init__(self) -> None:
        super().__init__()
        self.bars, self.lines = BarChart("Systems"), LineChart("Systems")
        self.addWidget(self.bars)
        self.addWidget(self.lines)
        self.bars.chosen.connect(lambda at: self.chosen.emit(self.bars.bars[at].label))

    @property
    def chart(self) -> Chart:
        return self.lines if self.currentIndex() else self.bars

    def draw(self, evaluation: Evaluation, view: str) -> None:
        self.setCurrentIndex(int(view in ("curve", "distribution")))
        self.chart.setAccessibleName(TITLES[view])
        self.chart.selected = None
        if view == "curve":
            rows = summary.curve_rows(evaluation)
            series = [
                _series(each.name, [score.value for score in summary.curve_scores(each, rows)])
                for each in summary.ranked(evaluation)
            ]
            self.lines.draw(rows, series, "Training rows", "Held-out BLEU-4")
        elif view == "distribution":
            bins = summary.length_bins(evaluation)
            series = [
                _series(name, [100 * share for share in summary.length_shares(tally, bins)])
                for name, tally in summary.tallies(evaluation).items()
            ]
            self.lines.draw([(b[0] + b[-1]) / 2 for b in bins], series, "Words", "% of the texts")
        else:
            bars = [Bar(n, v, text, _colour(n), e) for n, v, text, e in _bars(evaluation, view)]
            self.bars.draw(bars, evaluation.corpus.mean_words if view == "lengths" else None)


def _bars(evaluation: Evaluation, view: str) -> Iterator[tuple[str, float, str, float | None]]:
    if view in METRICS:
        for name, each in evaluation.comparisons[view].means.items():
            letters = evaluation.comparisons[view].subsets[name]
            yield name, each.mean, f"{each.mean:.3f}  {letters}", each.margin
    elif view in _SHARES:
        for name, tally in summary.tallies(evaluation).items():
            share = _SHARES[view](tally)
            yield name, 100 * share, percent(share), None
    elif view == "lengths":
        for name, tally in summary.tallies(evaluation).items():
            yield name, tally.mean_words, f"{tally.mean_words:.1f}", None
    else:
        for system in summary.ranked(evaluation):
            if view == "time":
                yield system.name, 1000 * system.seconds, duration(system.seconds), None
            else:
                value, variation = system.test["bleu"]
                yield system.name, value, f"{value:.3f}", variation


def _series(name: str, values: Sequence[float]) -> Series:
    return Series(name, values, _colour(name), dashed=name == CORPUS or "+" in name)


def _colour(name: str) -> QColor:
    """The colour of a system's mode, whatever options follow its `+`."""
    return theme.mode_colour(name.partition("+")[0])
