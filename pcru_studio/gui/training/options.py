"""What to train on and how, with the buttons that start and stop it."""

from collections.abc import Mapping

from PySide6.QtWidgets import QComboBox, QWidget

from pcru_studio.engine.model.ngram import MAX_ORDER
from pcru_studio.engine.systems.registry import SYSTEMS, systems_for, uses_rules
from pcru_studio.gui.corpus.sentence_list import RAW_HINT
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import Combo, button, check_box, label, set_number, spin_box
from pcru_studio.gui.widgets.layouts import row
from pcru_studio.gui.widgets.run_options import RunButtons, options_grid
from pcru_studio.gui.widgets.text import tooltip
from pcru_studio.project.open_files import corpus_title
from pcru_studio.project.project_file import ModelEntry
from .models import ModelChooser
from .subsets import SubsetDialog, list_subsets

ORDER_HINT = "How many words at a time the ngram mode weighs: 2 is a bigram model."
KEEP_TRAINED_HINT = "Train again after every change to the rules, the corpus or these options."
DECISION_MAKERS = {"paper": "Paper's decision-maker", "context": "Context decision-maker"}
DECISION_HINT = (
    "The paper's goes by how often each rule was used. The other also learns from the input's "
    "fields, the neighbouring records and the choices before."
)
ESTIMATORS = {"equal": "1/n split", "em": "EM"}
ESTIMATOR_HINT = "How a text's count is split among its derivations: equally, or by probability."


class TrainingOptions(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._session = session = hub.session
        self._drawn = LastDrawn()
        self.corpus = Combo("Corpus", 18)
        self.corpus.activated.connect(self._corpus_chosen)
        self.subset = Combo("Subset", 14)
        self.subset.activated.connect(self._subset_chosen)
        self.models = ModelChooser(hub)
        self.system = self._setting("system", "System", {}, "The kind of generator to train.")
        self.decision_maker = self._setting(
            "decision_maker", "Decision-maker", DECISION_MAKERS, DECISION_HINT
        )
        self.estimator = self._setting("estimator", "Estimator", ESTIMATORS, ESTIMATOR_HINT)
        self.raw = check_box("Raw text", RAW_HINT, lambda on: session.configure(raw=on))
        self.order = spin_box("N-gram order", 1, MAX_ORDER, ORDER_HINT)
        self.order.valueChanged.connect(lambda order: session.configure(order=order))
        self.keep_trained = check_box("Keep trained", KEEP_TRAINED_HINT, session.set_keep_trained)

        self.run = RunButtons("Train", session.train, session.cancel, "Progress of training")
        self.save = button("Export…", hub.command("export_generator"), "tray-arrow-down")
        self.save.setToolTip("One file that `pcru generate` and the Python API can use.")

        grid = options_grid(self, "Model", "Rows", "Method", margins=(12, 10, 12, 8))
        rows = row(self.corpus, self.subset)
        rows.setStretch(0, 3)
        rows.setStretch(1, 2)
        grid.addLayout(row(self.models, self.keep_trained, grow=self.models), 0, 1)
        grid.addLayout(self.run.layout, 0, 2)
        grid.addLayout(rows, 1, 1)
        grid.addWidget(self.save, 1, 2)
        choices = (self.system, self.decision_maker, self.estimator)
        method = row(*choices, label("N-gram", "muted"), self.order, self.raw, grow=self.system)
        grid.addLayout(method, 2, 1, 1, 2)
        hub.advanced.connect(self._show_progress)

    def refresh(self) -> None:
        session, files = self._session, self._session.files
        settings = files.settings
        if self._drawn.changed("corpus", files.corpora, files.corpus):
            current = files.corpora.index(files.corpus) if files.corpus else -1
            self.corpus.set_items([corpus_title(entry) for entry in files.corpora], current)
        if self._drawn.changed("subset", session.corpus.value, settings.where):
            list_subsets(self.subset, session.corpus.value, settings.where)
        self.models.refresh()
        self._show_method(settings)
        self.raw.setChecked(settings.raw)
        self.keep_trained.setChecked(session.keep_trained)
        set_number(self.order, settings.order, max(MAX_ORDER, settings.order))
        busy = any(step.running for step in (session.corpus, session.coverage, session.model))
        self.run.show_state(busy, session.can_train)
        self.save.setEnabled(session.can_save_model)
        self._show_progress()

    def _show_progress(self) -> None:
        steps = (self._session.corpus, self._session.coverage, self._session.model)
        self.run.progress.show_progress(*next((s.progress for s in steps if s.running), (0, 1)))

    def _setting(self, field: str, name: str, titles: Mapping[str, str], hint: str) -> Combo:
        box = Combo(name, 8)
        box.setToolTip(tooltip(hint))
        if titles:
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        box.set_choices((title, value) for value, title in titles.items())
        box.activated.connect(lambda at: self._session.configure(**{field: box.itemData(at)}))
        return box

    def _show_method(self, settings: ModelEntry) -> None:
        grammar = self._session.grammar
        systems = systems_for(grammar.reader if grammar else None)
        if self._drawn.changed("systems", systems, settings.system):
            names = dict.fromkeys((*systems, settings.system))
            self.system.set_choices((SYSTEMS[n].title if n in SYSTEMS else n, n) for n in names)
            self.system.view().setMinimumWidth(self.system.view().sizeHintForColumn(0) + 24)
        for box, value in (
            (self.system, settings.system),
            (self.decision_maker, settings.decision_maker),
            (self.estimator, settings.estimator),
        ):
            box.setCurrentIndex(box.findData(value))
        for control in self.decision_maker, self.estimator, self.order:
            control.setEnabled(uses_rules(settings.system))

    def _subset_chosen(self, at: int) -> None:
        session, where = self._session, self.subset.itemData(at)
        if where is not None:
            session.configure(where=tuple(where))
        elif table := session.corpus.value:
            before = session.files.settings.where
            self.subset.setCurrentIndex(self.subset.findData(list(before)))
            SubsetDialog(
                self, table.subsets, before, lambda new: session.configure(where=new)
            ).open()

    def _corpus_chosen(self, at: int) -> None:
        entry = self._session.files.corpora[at]
        if entry != self._session.files.corpus:
            self._session.use_corpus(entry)
