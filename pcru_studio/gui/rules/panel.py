"""The editor and all that surrounds it, kept in step with the session."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QFrame

from pcru_studio.authoring.checks.same_cause import without_repeats
from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.authoring.editing.index import NameIndex
from pcru_studio.engine.errors import Diagnostic, Fix, Span
from pcru_studio.engine.wording import counted
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import Chip, ElidedLabel, delay, label
from pcru_studio.gui.widgets.layouts import column, header, row
from pcru_studio.workspace.field_warnings import FieldWarnings
from pcru_studio.workspace.selection import ProblemSubject, RuleSubject
from .badges import Badges
from .buffers import Buffer
from .completer import Completer
from .editor import CodeEditor
from .files import DiskPrompt, FileTabs
from .finder import Finder
from .gutter import Gutter
from .hover import Hover
from .quick_fixes import QuickFixes
from .strip import Strip

PAUSE = 35  # milliseconds without a keystroke: just longer than a held key leaves


class RulesPanel(QFrame):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._session = hub.session
        self._data = hub.session.feature(FieldWarnings)
        self._drawn = LastDrawn()
        self.say = partial(hub.say, milliseconds=5000)
        self._jumping = False  # the program, not the user, is moving the cursor
        self._jumps: list[Span] = []  # the places that jumps started from
        self.editor = editor = CodeEditor()
        self.gutter = Gutter(editor)
        self.badges = Badges(hub, editor)
        self.completer = Completer(hub, editor)
        self.hover = Hover(hub, editor, self.badges)
        self.quick_fixes = QuickFixes(hub, editor, self.say)
        self.finder = Finder(editor)
        self.files, self.prompt = FileTabs(hub), DiskPrompt(hub)
        self.strip = Strip(hub)
        self.name = ElidedLabel(kind="muted")
        self.state, self.figures = Chip(), Chip()
        self.size_note = label(kind="muted")
        self.buttons = row(spacing=0)  # of commands, which are made later
        notes = (self.name, self.state, None, self.figures, self.size_note)
        top = header(label("Rules", "title"), *notes, self.buttons)
        self.setObjectName("card")
        self.setAccessibleName("Rules")
        self.setLayout(column(top, self.files, self.prompt, self.finder, editor, self.strip))

        self._pause = delay(self, PAUSE, self._session.typing_paused)
        editor.buffers.edited.connect(self._edited)
        editor.cursorPositionChanged.connect(self._cursor_moved)
        self.files.chosen.connect(self._turn_to)
        self.strip.table.chosen.connect(self._go_to_problem)
        self.strip.table.fixes_wanted.connect(lambda found, at: self.quick_fixes.offer([found], at))
        self.strip.uses.chosen.connect(self.go_to)
        hub.span_wanted.connect(self.reveal)
        hub.text_wanted.connect(lambda file, text: self.rewrite({file: text}))
        hub.fix_wanted.connect(self.fix)
        hub.changed.connect(self._refresh)
        self._refresh()

    def reveal(self, span: Span) -> None:
        if span.file in self.editor.buffers.by_file:
            self._turn_to(span.file)
            self._jumping = True
            self.editor.reveal(self.editor.buffer.cursor_over(span))
            self._jumping = False

    def go_to(self, span: Span) -> None:
        """Jump to a span to go on editing there. `go_back` returns."""
        self._jumps.append(Span(self.editor.buffer.file, *self.editor.place, *self.editor.place))
        self.reveal(span)
        self.editor.setFocus()
        self._cursor_moved()

    def go_back(self) -> None:
        if self._jumps:
            self.go_to(self._jumps.pop())
            self._jumps.pop()

    def rewrite(self, texts: Mapping[str, str]) -> None:
        """Give some files new texts as one undo step, show the change, and check at once."""
        here = self.editor.buffer.file
        changed = {f: found for f, found in self.editor.buffers.rewrite(texts).items() if found}
        if changed:
            self._turn_to(file := here if here in changed else next(iter(changed)))
            at = self.editor.textCursor().position()
            stretches = sorted(changed[file], key=lambda found: abs(found.position() - at))
            self.editor.reveal(*stretches, at_end=len(stretches) == 1)
        self._pause.stop()
        self._session.typing_paused()

    def fix(self, fix: Fix) -> None:
        self.rewrite(apply_fix(self._session.files.texts, fix))
        self.editor.setFocus()

    def offer_fixes(self) -> None:
        table = self.strip.table
        table.offer_fixes() if table.hasFocus() else self.quick_fixes.at_cursor()

    def next_problem(self, direction: int = 1) -> None:
        """Go to the next or previous problem, wrapping round. Errors come before any warning."""
        problems, main = self.strip.table.problems, self._session.files.document.name
        worst = [problem for problem in problems if problem.severity == problems[0].severity]
        here = (self.editor.buffer.file != main, self.editor.buffer.file, *self.editor.place)
        places = [(p.span.file != main, p.span.file, p.span.line, p.span.column) for p in worst]
        if worst:
            at = bisect_right(places, here) if direction > 0 else bisect_left(places, here) - 1
            self._go_to_problem(worst[at % len(worst)])

    def first_problem(self) -> None:
        if problems := self.strip.table.problems:
            self._go_to_problem(problems[0])

    def focus_problems(self) -> None:
        table = self.strip.table
        self.strip.turn_to(table)
        if table.problems:
            table.choose(table.row or 0)
            table.setFocus()

    def show_figures(self, on: bool) -> None:
        self.badges.show(on)
        self._show_heading()

    def _go_to_problem(self, problem: Diagnostic) -> None:
        self.strip.turn_to(self.strip.table)
        self.go_to(problem.span)
        self._session.select(subject=ProblemSubject(problem))

    def _turn_to(self, file: str) -> None:
        if (buffer := self.editor.buffers.by_file[file]) is not self.editor.buffer:
            self._jumping = True
            self.editor.turn_to(buffer)
            self._cursor_moved()
            self._jumping = False
            self._refresh()

    def _edited(self, buffer: Buffer) -> None:
        self._session.edit(buffer.text, buffer.file)
        self._pause.start()

    def _cursor_moved(self) -> None:
        (line, position), buffer = self.editor.place, self.editor.buffer
        self.strip.place.setText(f"Line {line}, column {position}")
        grammar = self._session.grammar
        if self._jumping or not grammar or grammar.files.sources.get(buffer.file) != buffer.text:
            return
        if rule := grammar.rule_at(line, position, buffer.file):
            self._session.select(subject=RuleSubject(rule))

    def _refresh(self) -> None:
        self._follow_files()
        self._show_heading()
        self.files.refresh(self.editor.buffer.file)
        self.prompt.refresh()
        self.badges.refresh()
        self._show_problems()

    def _follow_files(self) -> None:
        files, buffers = self._session.files, self.editor.buffers
        if not self._drawn.changed("documents", files.documents):
            return
        closed = buffers.follow(files.documents)
        if self._drawn.changed("project", files):
            self._pause.stop()
            self._jumps.clear()
            self.strip.turn_to(self.strip.table)
        if self.editor.buffer not in buffers.by_file.values():
            self._turn_to(files.document.name)
        for buffer in closed:
            buffer.deleteLater()

    def _show_heading(self) -> None:
        session = self._session
        document = session.files.documents[self.editor.buffer.file]
        self.name.setText(session.files.document.name)
        if document.path and not document.own_path and not document.modified:
            self.state.say("Example", "accent", "Edit freely. Saving makes a copy of your own.")
        elif document.read_only and document.own_path:
            self.state.say("Read-only", "warning", "Edit freely, and save under another name.")
        else:
            edited = "Edited" if document.modified else ""
            self.state.say(edited, "warning", "It has unsaved changes.")
        if self.badges.shown and self.badges.evidence.stale:
            hint = "The figures beside the rules are from before the last change."
            self.figures.say("Stale figures", "muted", hint)
        else:
            self.figures.say("")
        grammar = session.grammar
        self.size_note.setText(counted(len(grammar.rules), "rule") if grammar else "")

    def _show_problems(self) -> None:
        session, strip, buffer = self._session, self.strip, self.editor.buffer
        current, problems = session.problems_current, without_repeats(session.problems)
        showable = current or not session.checked
        if showable and self._drawn.changed("list", problems):
            strip.table.show_problems(problems, session.files.document.name)
            strip.fit()
        is_going_on = session.check.running or self._data.checking
        strip.table.show_status(
            current,
            session.check.error,
            is_going_on=is_going_on,
            unchecked=self._data.why_unchecked,
        )
        if showable and self._drawn.changed("marks", session.checked, problems, buffer):
            here = [problem for problem in problems if problem.span.file == buffer.file]
            self.editor.marks.underline(buffer, here)
            self.gutter.update()
            self._renew_uses()
            if self.editor.hasFocus():
                self._cursor_moved()
        if current:
            self.quick_fixes.checked()

    def _renew_uses(self) -> None:
        """List the uses again after an edit, but close a variable's: it is known by its place."""
        strip, name = self.strip, self.strip.uses.name
        if name and (texts := self._session.files.texts) != strip.uses.texts:
            if name.kind == "variable":
                strip.turn_to(strip.table)
            else:
                strip.uses.show_uses(NameIndex(texts), name)
                strip.fit()
