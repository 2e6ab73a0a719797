"""The Suggestions page: the edits that would mend the most rows."""

from collections.abc import Mapping, Sequence

from pcru_studio.authoring.suggestions.suggestion import Suggestion, Suggestions
from pcru_studio.engine.wording import count_text, counted
from pcru_studio.gui import theme
from pcru_studio.gui.corrections.changed_texts import ChangedTexts
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.controls import Combo, ElidedLabel, button, label, set_look
from pcru_studio.gui.widgets.fitting import fit_column
from pcru_studio.gui.widgets.layouts import column, frame, header, page_bar, row, splitter
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.gui.widgets.words import Words
from pcru_studio.workspace.jobs.corpora import CorpusTable
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.suggestions import SuggestionsState
from .on_demand_page import OnDemandPage, row_column

_MOST_TEXTS = 500


class SuggestionsPage(OnDemandPage[Suggestions]):
    page_id = PageId.SUGGESTIONS
    title = "Suggestions"
    glyph = "lightbulb-on-outline"
    corpus_reason = "Suggestions are the edits that would let the grammar derive more of a corpus."

    def __init__(self, hub: Hub) -> None:
        self._suggestions = hub.session.feature(SuggestionsState)
        super().__init__(hub, self._suggestions)
        self._edits: Sequence[Suggestion] = ()
        self._rows: list[Sequence[int]] = []  # of each edit, and then of each typing mistake
        self._after: Mapping[str, str] = {}  # the texts, as the last edit left them
        self.summary = ElidedLabel(kind="muted")
        self.undo = button("Undo the last edit", hub.command("undo"), "undo", "link")
        self.field = Combo("Sentences for", 18)
        self.field.activated.connect(self._field_chosen)
        self.table = TableView("Suggestions", wraps=True)
        self.table.moved.connect(self._preview)
        self.table.cell_clicked.connect(self._clicked)
        self.preview = Words("The edit", most_lines=4)
        self.preview.setFont(theme.code_font())
        self.caution = label(kind="muted", wrap=True)
        self.apply = button("Apply", self._apply, "check", "primary")
        self.texts = TableView("Rows that it concerns")
        self.texts.picked.connect(self._text_picked)
        self.outputs = ChangedTexts("Now", "It could become")
        pages = {"What it can write": self.outputs, "Rows that it mends": self.texts}
        self.bar, stack = page_bar("About the edit", pages)
        edit = column(self.preview, self.caution)
        words = row(edit, self.apply, margins=(9, 6, 12, 6), grow=edit)
        lower = frame(
            "plain", column(words, row(self.bar, None, margins=(8, 0, 8, 2)), stack, grow=stack)
        )
        parts = splitter("suggestions", {self.table: 44, lower: 56})
        self.body = EmptyState(parts, self.glyph)
        top = header(self.summary, None, self.undo, self.field, style="plain")
        self.setLayout(column(self.banner, top, self.body, margins=(0, 0, 0, 3)))

    def refresh(self) -> None:
        super().refresh()
        self.summary.setVisible(not self.body.empty)
        self.field.setVisible(self.field.count() > 1 and self.session.has_texts)
        self.apply.setEnabled(self._suggestions.can_apply)
        moved = self.drawn.changed("places", self.session.grammar, self._suggestions.can_apply)
        if moved and self._suggestions.can_apply and (at := self.table.row) is not None:
            self._show_edit(self._edits[at] if at < len(self._edits) else None)
        self.undo.setVisible(self._after == self.session.files.texts)

    def present(self, found: Suggestions, table: CorpusTable) -> None:
        self._edits = edits = found.edits
        names = [(f"Sentences for {name}", name) for name in found.fields]
        self.field.set_choices([("All suggestions", ""), *names], self._suggestions.field)
        self._rows = [*(edit.rows or edit.found_in for edit in edits), *found.typos.values()]
        typos = [f"Probably a typing mistake: “{t.written}” for “{t.meant}”" for t in found.typos]

        def mark(at: int) -> tuple[str, str]:
            if at >= len(edits):
                return "spellcheck", "muted"
            return ("alert-outline", "warning") if edits[at].warnings else ("plus-circle", "good")

        self.table.fill(
            Column("Suggestion", [*(edit.words for edit in edits), *typos], "code", mark=mark),
            Column("For", [*(edit.symbol for edit in edits), *[None] * len(typos)], "code", 20),
            Column("Rows", [len(rows) for rows in self._rows], "link", 5, count_text),
            Column("Edit", ["Apply"] * len(edits) + [None] * len(typos), "link", 5),
        )
        fit_column(self.table, 1, 26)
        mended = len({row for edit in edits for row in edit.rows})
        self.summary.setText(
            f"These edits mend {count_text(mended)} of the {counted(found.failed, 'row')} "
            "not fully covered. Each was proved by parsing."
        )
        if self._rows:
            self.table.choose(0)
            self._preview(0)
        elif self._suggestions.field:
            advice = "The grammar has every usable sentence that the corpus has for it."
            self.body.say(f"No new sentence for {self._suggestions.field}", advice)
        elif found.failed:
            advice = "Each lacks more than one rule. Choose one in Sentences to see where it stops."
            self.body.say("No single edit mends a row", advice)
        else:
            self.body.say("Every row is covered", "There is nothing to mend.")

    def _field_chosen(self) -> None:
        self._suggestions.choose_field(self.field.currentData())
        self.hub.changed.emit()

    def _preview(self, at: int) -> None:
        table, rows = self.session.corpus.value, self._rows[at][:_MOST_TEXTS]
        assert table
        self.texts.fill(row_column(rows), Column("Text", [table.texts[row] for row in rows]))
        edit = self._edits[at] if at < len(self._edits) else None
        self.apply.setVisible(edit is not None)
        self.preview.setVisible(edit is not None)
        caution = edit.caution if edit else "Mend the corpus, so that no rule learns it."
        self.caution.setText(caution)
        self.caution.setVisible(bool(caution))
        set_look(self.caution, "kind", "warning" if edit and edit.warnings else "muted")
        outputs = edit.consequences.texts if edit and edit.consequences else ()
        self.outputs.show_changes(outputs)
        self.bar.setTabVisible(0, bool(outputs))
        self.bar.setCurrentIndex(0 if outputs else 1)
        self._show_edit(edit)

    def _show_edit(self, edit: Suggestion | None) -> None:
        if edit and self._suggestions.can_apply:
            text, new = self._suggestions.preview(edit)
            self.preview.say(text, (), [((0, text.index("\n")), "muted"), (new, "covered")])
        elif edit:
            self.preview.say(edit.rule)

    def _clicked(self, at: int, title: str) -> None:
        if title == "Edit":
            self._apply()
        elif title == "Rows":
            self.show_rows(self.table.source.columns[0].text(at), self._rows[at])

    def _text_picked(self, at: int) -> None:
        if (chosen := self.table.row) is not None:
            self.session.select_row(self._rows[chosen][at])

    def _apply(self) -> None:
        at = self.table.row
        if at is not None and at < len(self._edits) and self._suggestions.can_apply:
            self.hub.fix_wanted.emit(self._suggestions.fix(self._edits[at]))
            self._after = self.session.files.texts
            self.refresh()
