"""What to train on and how, with the buttons that start and stop it."""

from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from pcru_studio.gui.corpus.sentences import RAW_HINT
from pcru_studio.gui.hub import Hub, Seen
from pcru_studio.gui.widgets.parts import (
    button,
    check_box,
    combo,
    label,
    row,
    set_number,
    show_progress,
    spin_box,
)
from pcru_studio.model.ngram import MAX_ORDER
from pcru_studio.workspace.project_files import corpus_title
from pcru_studio.workspace.wording import number

ORDER_HINT = "How many words at a time the ngram mode weighs: 2 is a bigram model."
ITSELF_HINT = "Train again after every change to the rules, the corpus or these options."


class Options(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._session = session = hub.session
        self._seen = Seen()
        self.corpus = combo("Corpus", 18)
        self.corpus.activated.connect(self._corpus_chosen)
        self.subset = combo("Subset", 14)
        self.subset.activated.connect(
            lambda at: session.configure(where=tuple(self.subset.itemData(at)))
        )
        self.raw = check_box("Raw text", RAW_HINT, lambda on: session.configure(raw=on))
        self.order = spin_box("N-gram order", 1, MAX_ORDER, ORDER_HINT)
        self.order.valueChanged.connect(lambda order: session.configure(order=order))
        self.itself = check_box("Keep trained", ITSELF_HINT, session.set_trains_itself)

        self.train = button("Train", session.train, "play", "primary")
        self.cancel = button("Cancel", session.cancel, "stop")
        self.save = button("Save model…", hub.command("save_model"), "tray-arrow-down")
        self.save.setToolTip("One file that `pcru generate` and the Python API can use.")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress of training")
        keeps_room = self.progress.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(keeps_room)

        grid = QGridLayout(self)
        grid.setContentsMargins(12, 10, 12, 2)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(6)
        grid.setColumnStretch(1, 1)
        grid.addWidget(label("Corpus", "muted"), 0, 0)
        choosers = row(self.corpus, label("Subset", "muted"), self.subset)
        choosers.setStretch(0, 3)
        choosers.setStretch(2, 2)
        grid.addLayout(choosers, 0, 1)
        grid.addLayout(row(self.train, self.cancel), 0, 2)
        grid.addWidget(label("Options", "muted"), 1, 0)
        order = row(label("N-gram order"), self.order, spacing=6)
        grid.addLayout(row(order, self.raw, self.itself, None, spacing=16), 1, 1)
        grid.addWidget(self.save, 1, 2)
        grid.addWidget(self.progress, 2, 0, 1, 3)
        hub.advanced.connect(self._show_progress)

    def refresh(self) -> None:
        session, files = self._session, self._session.files
        settings = files.settings
        if self._seen.news("corpus", files.corpora, files.corpus):
            self.corpus.clear()
            self.corpus.addItems([corpus_title(entry) for entry in files.corpora])
            self.corpus.setCurrentIndex(files.corpora.index(files.corpus) if files.corpus else -1)
        if self._seen.news("subset", session.corpus.value, settings.where):
            self._list_subsets()
        self.raw.setChecked(settings.raw)
        self.itself.setChecked(session.trains_itself)
        set_number(self.order, settings.order, max(MAX_ORDER, settings.order))
        busy = any(step.running for step in (session.corpus, session.coverage, session.model))
        focused = self.train.hasFocus() or self.cancel.hasFocus()
        self.train.setVisible(not busy)
        self.cancel.setVisible(busy)
        if focused:
            (self.cancel if busy else self.train).setFocus()
        self.progress.setVisible(busy)
        self.train.setEnabled(session.can_train)
        self.save.setEnabled(session.can_save_model)
        self._show_progress()

    def _show_progress(self) -> None:
        steps = (self._session.corpus, self._session.coverage, self._session.model)
        show_progress(self.progress, next((s.progress for s in steps if s.running), (0, 1)))

    def _list_subsets(self) -> None:
        table, where = self._session.corpus.value, list(self._session.files.settings.where)
        self.subset.clear()
        self.subset.addItem(f"All rows ({number(len(table))})" if table else "All rows", [])
        for name, values in table.subsets.items() if table else ():
            self.subset.insertSeparator(self.subset.count())
            for value, rows in values.items():
                title = f"{name} = {value or '(empty)'} ({number(rows)})"
                self.subset.addItem(title, [f"{name}={value}"])
        at = self.subset.findData(where)
        if at < 0:  # a project file may combine conditions
            self.subset.addItem(", ".join(where), where)
            at = self.subset.count() - 1
        self.subset.setCurrentIndex(at)
        self.subset.view().setMinimumWidth(min(self.subset.view().sizeHintForColumn(0) + 24, 480))

    def _corpus_chosen(self, at: int) -> None:
        entry = self._session.files.corpora[at]
        if entry != self._session.files.corpus:
            self._session.use_corpus(entry)
