"""The editor, its heading and its problems, kept in step with the session."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from pcru_studio.errors import Diagnostic, Span
from pcru_studio.gui.hub import Hub, Seen
from pcru_studio.gui.rules.editor import CodeEditor
from pcru_studio.gui.rules.problems import ProblemStrip
from pcru_studio.gui.widgets.parts import Chip, ElidedLabel, column, header, label, tool
from pcru_studio.workspace.selection import ProblemSubject, RuleSubject
from pcru_studio.workspace.wording import counted

PAUSE = 200  # milliseconds without a keystroke


class RulesPanel(QFrame):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._session = hub.session
        self._seen = Seen()
        self._steered = False  # the program, not the user, is changing the editor
        self.editor = CodeEditor()
        self.strip = ProblemStrip()
        self.name = ElidedLabel(kind="muted")
        self.state = Chip()
        self.size_note = label(kind="muted")
        wrap = tool("Wrap long lines", "wrap", lambda: self.editor.set_wrapping(wrap.isChecked()))
        wrap.setCheckable(True)
        top = header(label("Rules", "title"), self.name, self.state, None, self.size_note, wrap)
        self.setObjectName("card")
        self.setAccessibleName("Rules")
        self.setLayout(column(top, self.editor, self.strip))

        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self._session.pause)
        self.editor.textChanged.connect(self._typed)
        self.editor.cursorPositionChanged.connect(self._cursor_moved)
        self.strip.chosen.connect(self._go_to)
        hub.span_wanted.connect(self.reveal)
        hub.text_wanted.connect(self.rewrite)
        hub.changed.connect(self._refresh)

    def rewrite(self, file: str, text: str) -> None:
        self.editor.replace_text(text)
        self._pause.stop()
        self._session.pause()

    def reveal(self, span: Span) -> None:
        self._steered = True
        self.editor.reveal(span)
        self._steered = False

    def next_problem(self) -> None:
        """The next one after the cursor, going round. Errors come before any warning."""
        problems = self.strip.problems
        worst = [problem for problem in problems if problem.severity == problems[0].severity]
        later = [p for p in worst if (p.span.line, p.span.column) > self.editor.place]
        if worst:
            self._go_to((later or worst)[0])

    def first_problem(self) -> None:
        if self.strip.problems:
            self._go_to(self.strip.problems[0])

    def _go_to(self, problem: Diagnostic) -> None:
        if problem.span.file == self._session.files.document.name:
            self.reveal(problem.span)
            self.editor.setFocus()
        self._session.select(subject=ProblemSubject(problem))

    def _typed(self) -> None:
        if not self._steered:
            self._session.edit(self.editor.text)
            self._pause.start()

    def _cursor_moved(self) -> None:
        line, position = self.editor.place
        self.strip.place.setText(f"Line {line}, column {position}")
        grammar = self._session.grammar
        # The cursor moves before the text is reported as changed, so compare them here.
        checked = not self._steered and grammar and grammar.text == self.editor.text
        if checked and grammar and (rule := grammar.rule_at(line, position)):
            self._session.select(subject=RuleSubject(rule))

    def _refresh(self) -> None:
        session, document = self._session, self._session.files.document
        if self._seen.news("document", document):
            self._steered = True
            self._pause.stop()
            self.editor.load(document.text)
            self._cursor_moved()
            self._steered = False
        self.name.setText(document.name)
        if document.modified:
            self.state.say("Edited", "warning", "There are changes that are not saved.")
        elif document.path and not document.own_path:
            self.state.say("Example", "accent", "Edit freely. Saving makes a copy of your own.")
        else:
            self.state.say("")
        grammar, check = session.grammar, session.check.value
        self.size_note.setText(counted(len(grammar.rules), "rule") if grammar else "")
        if (check is None or session.check.current) and self._seen.news("problems", check):
            problems = check.diagnostics if check else ()
            self.editor.show_problems([p for p in problems if p.span.file == document.name])
            self.strip.show_problems(problems if check else None, document.name)
            if self.editor.hasFocus():
                self._cursor_moved()
