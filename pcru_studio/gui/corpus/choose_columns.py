"""Asking which of a file's columns hold the inputs and the texts, and how it is to be read."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from pcru_studio.engine.corpus.files import ColumnMapping, FilePreview, is_bundled
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.task import Task
from pcru_studio.gui.widgets.controls import Combo, label
from pcru_studio.gui.widgets.dialog import FormDialog, form
from pcru_studio.gui.widgets.fitting import fit_column
from pcru_studio.gui.widgets.layouts import column, frame
from pcru_studio.gui.widgets.notices import Banner
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.project.open_files import is_synthetic
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.jobs import corpora
from pcru_studio.workspace.wording import as_sentences

ENCODINGS = (
    *("utf-8", "utf-16", "windows-1250", "windows-1251", "windows-1252", "windows-1253"),
    *("windows-1254", "mac-roman", "shift-jis", "gb18030", "big5", "euc-kr"),
)
OTHER_COLUMNS = "None: the other columns are the data"
_DECIMALS = (
    ("(Work it out)", None),
    ("Point, as in 1,250.5", "point"),
    ("Comma, as in 1.250,5", "comma"),
)
_ADVICE = "The other columns stay with their row, as its data or to filter by."
_SHORT = 24  # characters; a column with no longer cell is shown whole
_ROOM = 56  # characters of short columns that leave enough for the long ones to share


class ColumnChooser(QWidget):
    """The first rows of a file, under the choices that decide how it is read."""

    problem_changed = Signal(str)  # why the choices will not do; empty when they will

    def __init__(
        self,
        hub: Hub,
        entry: CorpusEntry,
        preview: FilePreview,
        no_input: str,
        no_text: str = "None: only generate",
    ) -> None:
        super().__init__()
        self._entry, self._no_input, self._no_text = entry, no_input, no_text
        self.question = f"Which columns of {entry.path.name} are which?"
        self._task = Task(self, hub, "Reading the corpus", reads=True)
        self.text, self.input = Combo("Text column", 24), Combo("Input column", 24)
        self.text.currentIndexChanged.connect(self._check)
        self.input.currentIndexChanged.connect(self._check)
        self._key = "sheet" if preview.sheets else "encoding"
        self.source = Combo(self._key.capitalize(), 24)
        sources = [("(Work it out)", None), *((n, n) for n in preview.sheets or ENCODINGS)]
        self.source.set_choices(sources, getattr(entry.mapping, self._key))
        self.source.activated.connect(self._read_again)
        self.decimal = Combo("Decimal mark", 24)
        self.decimal.set_choices(_DECIMALS, entry.mapping.decimal)
        self.decimal.activated.connect(lambda: self._read(self.entry))
        self.synthetic = QCheckBox("These rows are synthetic, and should be labelled so")
        self.synthetic.setChecked(is_synthetic(entry))
        self.synthetic.setEnabled(not is_bundled(entry.path))
        self.notes = Banner()
        self.table = TableView("First rows")
        self.lines = form(
            (f"&{self._key.capitalize()}", self.source),
            ("&Texts that people wrote", self.text),
            ("&Inputs that they describe", self.input),
            ("&Decimal mark", self.decimal),
        )
        rows = frame("card", column(self.table, margins=(3, 3, 3, 3)))
        advice = label(_ADVICE, "muted", wrap=True)
        self.setLayout(column(advice, self.notes, self.lines, self.synthetic, rows, spacing=10))
        self._show(preview)

    @property
    def entry(self) -> CorpusEntry:
        columns = {"text_column": self.text.currentData(), "input_column": self.input.currentData()}
        mapping = replace(self._entry.mapping, decimal=self.decimal.currentData(), **columns)
        return replace(self._entry, mapping=mapping, synthetic=self.synthetic.isChecked())

    def _read_again(self) -> None:
        chosen = {self._key: self.source.currentData(), "decimal": self.decimal.currentData()}
        self._read(replace(self._entry, mapping=ColumnMapping(**chosen)))

    def _read(self, entry: CorpusEntry) -> None:
        def arrived(preview: FilePreview) -> None:
            self._entry = entry
            self._show(preview)

        self._task.run(
            corpora.preview,
            entry.path,
            entry.mapping,
            done=arrived,
            failed=self.problem_changed.emit,
        )

    def _show(self, preview: FilePreview) -> None:
        titles = [(title, title) for title in preview.header]
        self.text.set_choices([(f"({self._no_text})", ""), *titles], preview.text_column)
        self.input.set_choices([(f"({self._no_input})", ""), *titles], preview.input_column)
        self.notes.say(as_sentences(preview.notes, place=""))
        self._list_rows(preview)
        self._check()

    def _list_rows(self, preview: FilePreview) -> None:
        cells = [[line[at] for line in preview.rows] for at in range(len(preview.header))]
        sizes = [
            max(map(len, [name, *own])) for name, own in zip(preview.header, cells, strict=True)
        ]
        short = [size for size in sizes if size <= _SHORT]
        share = sum(size + 3 for size in short) <= _ROOM and len(sizes) - len(short) <= 2
        widths = [0 if share and size > _SHORT else _SHORT for size in sizes]
        kinds = zip(preview.header, cells, widths, strict=True)
        self.table.fill(*(Column(name, own, width=width) for name, own, width in kinds))
        for at, width in enumerate(widths):
            if width:
                fit_column(self.table, at, 2 * _SHORT)

    def _check(self) -> None:
        text, data = self.text.currentData(), self.input.currentData()
        clash = bool(text) and text == data
        self.problem_changed.emit("The texts and the inputs need a column each." if clash else "")


class ChooseColumnsDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        hub: Hub,
        entry: CorpusEntry,
        preview: FilePreview,
        use: Callable[[CorpusEntry], None],
    ) -> None:
        super().__init__(parent, "Choose columns", "Open the corpus")
        self._use = use
        reader = hub.session.grammar.reader if hub.session.grammar else None
        no_input = OTHER_COLUMNS if reader and reader.uses_cells else "None: parse raw text"
        self.columns = ColumnChooser(hub, entry, preview, no_input)
        self.columns.problem_changed.connect(self.block)
        self.set_content(label(self.columns.question, "heading", wrap=True), self.columns)
        self.resize(720, 520)

    def use(self) -> None:
        self._use(self.columns.entry)
