"""The chosen sentence, with its words marked, and one of its derivations at a time."""

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from pcru_studio.engine.wording import count_text
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import ElidedLabel, check_item, label, tool
from pcru_studio.gui.widgets.layouts import column, frame, header, row
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.tree import ZOOM_STEP, DrawnNode, TreeView
from pcru_studio.gui.widgets.words import Look, Words
from pcru_studio.workspace.jobs.sentences import Sentence
from pcru_studio.workspace.jobs.steps import Stretch
from pcru_studio.workspace.selection import NodeSubject
from .derivation_filter import DerivationFilterView


class Derivations(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._session = hub, hub.session
        self._drawn = LastDrawn()
        self._node_indices: list[int] = []  # each drawn node's index in the sentence's tree
        self.words = Words("The chosen sentence", most_lines=3)
        self.words.chosen.connect(self._word_chosen)
        self.tree = TreeView("Derivation")
        self.tree.chosen.connect(lambda at: self._choose(self._node_indices[at]))
        self.body = EmptyState(self.tree)

        self.heading = ElidedLabel(kind="title")
        self.rank = QLineEdit()
        self.rank.setAccessibleName("Number of the derivation")
        digits = QRegularExpression("[0-9]{1,999}")
        self.rank.setValidator(QRegularExpressionValidator(digits, self))
        self.rank.editingFinished.connect(lambda: self._turn_to(int(self.rank.text()) - 1))
        self.total = label(kind="muted")
        self.earlier = tool("Previous derivation", "chevron-left", lambda: self._turn(-1))
        self.later = tool("Next derivation", "chevron-right", lambda: self._turn(1))
        pager = row(self.earlier, self.rank, self.total, self.later, spacing=4)
        self._pager = frame("plain", pager)

        menu = QMenu(self)
        self.arguments = check_item(menu, "Show arguments")
        self.empties = check_item(menu, "Show constituents with no words")
        for option in self.arguments, self.empties:
            option.toggled.connect(lambda: self.refresh())
        zoom = label(kind="muted")
        self.tree.zoomed.connect(lambda scale: zoom.setText(f"{scale:.0%}"))
        tools = row(
            tool("Zoom out", "magnify-minus-outline", lambda: self.tree.zoom_by(1 / ZOOM_STEP)),
            zoom,
            tool("Zoom in", "magnify-plus-outline", lambda: self.tree.zoom_by(ZOOM_STEP)),
            tool("Fit the whole tree", "fit-to-screen-outline", self.tree.fit),
            tool("What the tree shows", "tune-variant", menu),
            tool("Export the tree as PNG or SVG", "tray-arrow-down", self.tree.export),
            spacing=2,
        )
        self._tools = frame("plain", tools)
        top = header(self.heading, self._pager, None, self._tools, style="plain")
        self.make_rule = tool(
            "Make a rule from the selected words", "playlist-plus", hub.command("make_rule")
        )
        sentence = frame("line", row(self.words, self.make_rule, margins=(9, 0, 9, 4)))
        self.filter_view = DerivationFilterView(hub)
        parts = (top, sentence, self.body, self.filter_view)
        self.setLayout(column(*parts, margins=(0, 0, 0, 3), grow=self.body))

    @property
    def selected_words(self) -> str:
        """The words that the user has dragged over, or else the lit or first uncovered ones."""
        words = self.words
        marked = [words.lit] if words.lit else [s for s, look in words.marks if look == "uncovered"]
        unselected = (words.text[start:end] for start, end in marked)
        return words.textCursor().selectedText().strip() or next(unselected, "")

    def refresh(self) -> None:
        result, chosen = self._session.sentence, self._session.selection
        sentence = result.value
        if result.error or result.halted or sentence is None:
            self._show_absence()
            return
        options = self.arguments.isChecked(), self.empties.isChecked()
        if self._drawn.changed("tree", sentence, *options):
            self._show(sentence)
        if result.current:
            kind = "partial derivation" if sentence.status == "partial" else "derivation"
            title = f"Row {count_text(chosen.row + 1)}"
            self.heading.setText(f"{title}, {kind}" if sentence.trees else title)
        node = chosen.subject.node if isinstance(chosen.subject, NodeSubject) else None
        if self._drawn.changed("node", node, self._node_indices):
            self.tree.select(self._node_indices.index(node) if node in self._node_indices else None)
            self.words.light(None if node is None else sentence.nodes[node].stretch)

    def _show_absence(self) -> None:
        session = self._session
        self._drawn.changed("tree")
        self.heading.setText(f"Row {count_text(session.selection.row + 1)}")
        self.words.say(session.row.text if session.row else "")
        self._pager.hide()
        self._tools.hide()
        self.filter_view.hide()
        if session.sentence.error:
            self.body.say("This row cannot be parsed", session.sentence.error)
        elif session.sentence.halted:
            self.body.say("Parsing was cancelled", offer=("Try again", session.resume))
        elif session.has_errors:
            self.body.say("No derivations yet", "They appear when the grammar has no errors.")
        else:
            self.body.say("Parsing…")

    def _show(self, sentence: Sentence) -> None:
        self.words.say(sentence.text, sentence.tokens, _marks(sentence))
        self.filter_view.show_sentence(sentence)
        self.rank.setText(str(sentence.rank + 1))
        digits = min(max(len(str(sentence.rank + 1)), len(count_text(sentence.trees)), 2), 12)
        self.rank.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * digits) + 22)
        self.total.setText(f"of {count_text(sentence.trees)}")
        self.earlier.setEnabled(sentence.rank > 0)
        self.later.setEnabled(sentence.rank + 1 < sentence.trees)
        self._pager.setVisible(bool(sentence.trees))
        self._tools.setVisible(bool(sentence.trees))

        places: dict[int, int] = {-1: -1}
        nodes: list[DrawnNode] = []
        for at, node in enumerate(sentence.nodes):
            if node.stretch or self.empties.isChecked() or node.parent < 0:
                places[at] = len(nodes)
                detail = node.arguments if self.arguments.isChecked() else ""
                parent = places[node.parent]
                nodes.append(
                    DrawnNode(node.name, parent, node.kind, detail, node.label, node.differs)
                )
        self._node_indices = list(places)[1:]
        self.tree.draw(nodes)
        self._drawn.changed("node")
        why = sentence.problem or "No rule gives any of these words."
        self.body.show_content_if(sentence.trees, "No derivation", why)

    def _turn(self, step: int) -> None:
        self._turn_to(self._session.selection.rank + step)

    def _turn_to(self, rank: int) -> None:
        if sentence := self._session.sentence.value:
            rank = max(0, min(rank, sentence.trees - 1))
            self.rank.setText(str(rank + 1))
            self._session.select(rank=rank)

    def _word_chosen(self, word: int) -> None:
        if sentence := self._session.sentence.value:
            self._choose(sentence.node_over(word))

    def _choose(self, node: int) -> None:
        sentence = self._session.sentence.value
        self._session.select(subject=NodeSubject(node))
        if sentence and (rule := sentence.nodes[sentence.constituent(node)].rule):
            self._hub.reveal_rule(rule)


def _marks(sentence: Sentence) -> list[tuple[Stretch, Look]]:
    """One mark for each run of covered or of uncovered words."""
    marks: list[tuple[Stretch, Look]] = []
    for (start, end), covered in zip(sentence.tokens, sentence.covered, strict=True):
        look: Look = "covered" if covered else "uncovered"
        if marks and marks[-1][1] == look:
            start = marks.pop()[0][0]
        marks.append(((start, end), look))
    if sentence.failure and sentence.failure.stop:
        marks.append((sentence.failure.stop, "stop"))
    return marks
