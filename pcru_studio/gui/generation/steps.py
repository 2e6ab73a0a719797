"""A derivation, one choice at a time. Any choice can be overridden."""

from PySide6.QtWidgets import QWidget

from pcru_studio.engine.forest.pin import Place
from pcru_studio.engine.model.modes import ALL_MODES, MODES
from pcru_studio.engine.wording import counted
from pcru_studio.gui import theme
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import Combo, button, delay, tool
from pcru_studio.gui.widgets.fitting import fit_column
from pcru_studio.gui.widgets.layouts import column, row
from pcru_studio.gui.widgets.notices import EmptyState
from pcru_studio.gui.widgets.table import TableView
from pcru_studio.gui.widgets.table_model import Column
from pcru_studio.gui.widgets.words import Words
from pcru_studio.workspace.jobs.generation import Output
from pcru_studio.workspace.jobs.steps import form_before
from pcru_studio.workspace.selection import ChoiceSubject
from pcru_studio.workspace.wording import probability


class Steps(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._session, self._drawn = hub, hub.session, LastDrawn()
        self._output, self._step = Output(MODES[0]), -1
        self.mode = Combo("Mode", 9)
        self.mode.textActivated.connect(lambda mode: self._go(0, mode))
        self.earlier = tool("Previous choice", "chevron-left", lambda: self.step(-1))
        self.later = tool("Next choice", "chevron-right", lambda: self.step(1))
        self.instead = Combo("Rule to take at this step", 10)
        self.instead.activated.connect(self._override)
        self.undo = button("", lambda: hub.session.select(overrides=()), kind="link")
        self.form = Words("The sentential form before this step", most_lines=3)
        self.form.document().setDocumentMargin(0)  # so that it scrolls by whole lines
        self.form.setFont(theme.code_font())
        self.table = TableView("Steps", wraps=True)
        self.table.setVerticalScrollMode(TableView.ScrollMode.ScrollPerItem)
        self.table.visited.connect(self._go)
        # Rows wrap, and the text above them grows, only after a step is chosen.
        self._follow = delay(self, 30, lambda: self.table.scrollTo(self.table.currentIndex()))
        self.body = EmptyState(self.table)
        tools = (self.mode, self.earlier, self.later, self.instead, self.undo)
        self.tools = row(*tools, spacing=4, grow=self.instead)
        self.setLayout(column(row(self.form, margins=(9, 0, 9, 0)), self.body))

    def step(self, direction: int) -> None:
        """Go to the next or previous choice that a mode or a condition decided."""
        if (at := self._nearest(direction)) is not None:
            self._go(at)

    def refresh(self) -> None:
        chosen, outputs = self._session.selection, self._session.outputs.value
        texts = outputs.texts if outputs else ()
        modes = [output.mode for output in texts if output.mode in ALL_MODES]
        subject = chosen.subject if isinstance(chosen.subject, ChoiceSubject) else None
        mode = subject.mode if subject else self._output.mode
        self._output = outputs.of(mode) if outputs else Output(mode)
        self._step = subject.choice if subject else -1
        self.mode.set_items(modes, mode)
        self.undo.setText(f"Undo {counted(len(chosen.overrides), 'override')}")
        self.undo.setVisible(bool(chosen.overrides))
        self.earlier.setEnabled(self._nearest(-1) is not None)
        self.later.setEnabled(self._nearest(1) is not None)
        if self._drawn.changed("steps", self._output):
            self._list({each.place for each in chosen.overrides if each.mode == mode})
        if self._drawn.changed("step", self._output, self._step):
            self._show_step()

    def _list(self, overridden: set[Place]) -> None:
        choices = self._output.choices
        chances = [choice.taken.probability for choice in choices]

        def mark(at: int) -> tuple[str, str]:
            if choices[at].place in overridden:
                return "pin", "warning"
            if choices[at].options[1:]:
                return "source-branch", "accent"
            return ("filter-outline", "accent") if choices[at].decides else ("circle-small", "line")

        symbols = [" " * min(c.depth, 12) + c.symbol for c in choices]
        conditions = [choice.taken.condition for choice in choices]
        self.table.fill(
            Column("Symbol", symbols, "code", 14, mark=mark),
            *([Column("Condition", conditions, "code", 9)] if any(conditions) else []),
            Column("Becomes", [choice.taken.right for choice in choices], "code"),
            Column("Rules", [len(choice.options) for choice in choices], "number", 3),
            Column("Probability", chances, "bar", 9, probability),
        )
        fit_column(self.table, 0, 14 if any(conditions) else 38)
        if any(conditions):
            fit_column(self.table, 1, 20)
        why = self._output.problem or "No rule made this text."
        self.body.show_content_if(choices, "No steps", why)

    def _show_step(self) -> None:
        choice = self._output.choices[self._step] if self._step >= 0 else None
        self.table.choose(self._step if choice else None)
        self._follow.start()
        self.instead.clear()
        self.instead.setEnabled(bool(choice and choice.options[1:]))
        if choice is None:
            self.instead.setPlaceholderText("Override")
            self.form.remark("Click a word or a step, or go to the next choice.")
            return
        rights = [option.right for option in choice.options]
        for option in choice.options:
            shown = option.right if rights.count(option.right) == 1 else option.rule
            self.instead.addItem(shown, option.rule)
        self.instead.setCurrentIndex(self.instead.findData(choice.rule))
        form, symbol = form_before(self._output.text, self._output.choices, self._step)
        self.form.say(form.replace("\n", "↵"))
        self.form.light(symbol)
        self.form.setTextCursor(self.form.cursor_over((symbol[0], symbol[0])))  # scrolls to it

    def _nearest(self, direction: int) -> int | None:
        choices = self._output.choices
        places = range(self._step + direction, len(choices) if direction > 0 else -1, direction)
        return next((at for at in places if choices[at].decides), None)

    def _go(self, step: int, mode: str = "") -> None:
        mode, outputs = mode or self._output.mode, self._session.outputs.value
        if outputs and (choices := outputs.of(mode).choices):
            self._session.select(subject=ChoiceSubject(mode, step))
            self._hub.reveal_rule(choices[step].rule)

    def _override(self, at: int) -> None:
        choice = self._output.choices[self._step]
        self._session.override(self._output.mode, choice, choice.options[at].rule)
