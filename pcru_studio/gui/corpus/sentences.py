"""The Sentences page: a table of sentences above the chosen one's derivations."""

from PySide6.QtWidgets import QMenu

from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel, Results
from pcru_studio.gui.widgets.controls import Chip, ElidedLabel, tool
from pcru_studio.gui.widgets.layouts import column, header, splitter
from pcru_studio.gui.widgets.notices import Banner, EmptyState
from pcru_studio.project.open_files import is_synthetic
from pcru_studio.workspace.field_warnings import FieldWarnings
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.wording import as_sentences
from .derivations import Derivations
from .sentence_list import SentenceList

SYNTHETIC = "A program wrote these rows, so they say nothing about quality on real texts."


class SentencesPage(Panel):
    page_id = PageId.SENTENCES
    title = "Sentences"
    glyph = "table-large"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.name = ElidedLabel(kind="title")
        self.synthetic = Chip("Synthetic", "accent", SYNTHETIC)
        self.notes = Banner()
        self._fields = self.session.feature(FieldWarnings)
        self.sentences = SentenceList(hub)
        self.derivations = Derivations(hub)
        menu = QMenu(self)
        menu.addAction("Export the table as CSV…", self.sentences.table.export)
        menu.addSeparator()
        menu.addAction("Choose columns…", hub.command("map_columns"))
        menu.addAction("Read the file again", hub.command("reload_corpus"))
        menu.addAction("Remove from the project", hub.command("remove_corpus"))
        more = tool("More for this corpus", "dots-horizontal", menu)
        tally = self.sentences.tally
        self._top = header(self.name, self.synthetic, None, tally, more, style="plain")
        split = splitter("corpus", {self.sentences: 38, self.derivations: 62})
        self.body = EmptyState(split, self.glyph)
        self.setLayout(column(self.banner, self.notes, self._top, self.body))

    def results(self) -> Results:
        return [self.session.corpus, self.session.coverage, self.session.sentence]

    def refresh(self) -> None:
        entry, table = self.session.files.corpus, self.session.corpus.value
        self._top.setVisible(entry is not None)
        notes = as_sentences([*table.metadata.notes, *self._fields.all]) if table else ""
        if self.drawn.changed("notes", (table and table.digest, notes)):
            self.notes.say(notes, "warning", ("Dismiss", self.notes.hide))
        self.sentences.refresh()
        if entry is None:
            why = "A corpus is a table of texts, with or without their inputs, or a text file."
            self.ask_for_corpus(self.body, why)
            return
        self.name.setText(entry.path.name)
        self.synthetic.setVisible(is_synthetic(entry))
        if table is None and self.session.corpus.error:
            self.explained = True
            offer = ("Open another corpus…", self.hub.command("open_corpus"))
            self.body.say("The corpus cannot be read", self.session.corpus.error, offer)
        elif table is None:
            self.explain_absence(self.body)
        else:
            self.body.show_content()
            self.derivations.refresh()
