"""Which systems to evaluate and how, with the buttons that start and stop it."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from pcru_studio.evaluation.scores.splits import MOST_REPEATS
from pcru_studio.gui.generation.inputs import MOST_SEED
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import (
    Combo,
    ElidedLabel,
    TickMenu,
    check_box,
    check_item,
    label,
    set_number,
    spin_box,
)
from pcru_studio.gui.widgets.layouts import row
from pcru_studio.gui.widgets.run_options import RunButtons, options_grid
from pcru_studio.gui.widgets.text import tooltip
from pcru_studio.project.open_files import corpus_title
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.scores import ScoresState

FOLDS = (2, 5, 10)
VERSIONS = ("v13a", "v11b")
REPEATS_HINT = "Do it all again, each time with the next seed."
CURVE_HINT = "Train on a half, a quarter, an eighth and a sixteenth of the rows too."


class ScoresOptions(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._session, self._drawn = hub.session, LastDrawn()
        self._scoring = scoring = hub.session.feature(ScoresState)
        self._methods: list[tuple[int | None, CorpusEntry | None]] = []
        self.menu = TickMenu(self)
        self.systems, self._chosen = QPushButton(), ElidedLabel()
        self.systems.setObjectName("chooser")
        self.systems.setAccessibleName("Systems")
        self.systems.setMenu(self.menu)
        self.systems.setLayout(row(self._chosen, margins=(8, 0, 22, 0)))
        self.method = Combo("Method", 14)
        self.method.activated.connect(lambda at: scoring.use_method(*self._methods[at]))
        self.repeats = spin_box("Repeats", 1, MOST_REPEATS, REPEATS_HINT)
        self.repeats.valueChanged.connect(lambda repeats: scoring.redesign(repeats=repeats))
        self.seed = spin_box("Seed", 0, MOST_SEED, "For the splits, and the modes that draw.")
        self.seed.valueChanged.connect(lambda seed: scoring.redesign(seed=seed))
        self.mteval = Combo("Version of mteval", 9)
        self.mteval.addItems([f"mteval {version}" for version in VERSIONS])
        self.mteval.setToolTip(tooltip("The version of NIST's script. The papers used v11b."))
        self.mteval.activated.connect(lambda at: scoring.redesign(mteval=VERSIONS[at]))
        self.curve = check_box("Learning curve", CURVE_HINT, lambda on: scoring.redesign(curve=on))
        self.run = RunButtons(
            "Evaluate", scoring.start, scoring.cancel, "Progress of the evaluation"
        )

        grid = options_grid(self, "Systems", "Method", margins=(12, 8, 12, 2))
        grid.addLayout(row(self.systems, self.curve, spacing=14, grow=self.systems), 0, 1)
        grid.addLayout(self.run.layout, 0, 2)
        numbers = (label("Repeats", "muted"), self.repeats, label("Seed", "muted"), self.seed)
        grid.addLayout(row(self.method, *numbers, self.mteval, grow=self.method), 1, 1, 1, 2)
        grid.addWidget(self.run.progress, 2, 0, 1, 3)
        hub.advanced.connect(self._show_progress)

    def refresh(self) -> None:
        scoring, options = self._scoring, self._scoring.options
        if self._drawn.changed("systems", scoring.offered):
            self._list_systems()
        for action in self.menu.actions():
            action.setChecked(action.text() in options.systems)
        self._chosen.setText(", ".join(options.systems) or "Choose at least one")
        self.systems.setAccessibleDescription(self._chosen.text())
        if self._drawn.changed("methods", scoring.test_corpora):
            self._list_methods()
        self.method.setCurrentIndex(self._methods.index((options.design.folds, options.test)))
        set_number(self.repeats, options.design.repeats, MOST_REPEATS)
        set_number(self.seed, options.design.seed, MOST_SEED)
        self.mteval.setCurrentIndex(VERSIONS.index(options.design.mteval))
        self.curve.setChecked(options.design.curve)
        self.run.show_state(scoring.running, scoring.can_start)
        self._show_progress()

    def _show_progress(self) -> None:
        self.run.progress.show_progress(*self._scoring.progress)

    def _list_systems(self) -> None:
        self.menu.clear()
        for group in self._scoring.offered:
            self.menu.addSeparator()
            for name in group:
                check_item(self.menu, name).triggered.connect(partial(self._toggle, name))

    def _toggle(self, name: str, *_: object) -> None:
        self._scoring.include(name, name not in self._scoring.options.systems)

    def _list_methods(self) -> None:
        tests = self._scoring.test_corpora
        self._methods = [*((k, None) for k in FOLDS), (None, None), *((None, t) for t in tests)]
        self.method.clear()
        self.method.addItems([f"{folds}-fold cross-validation" for folds in FOLDS])
        self.method.addItems(["9:1 hold-out", *(f"Test on {corpus_title(t)}" for t in tests)])
