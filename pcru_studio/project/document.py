"""The text of a grammar's file while it is edited."""

from dataclasses import replace
from pathlib import Path

from pcru_studio.engine import bundled, storage
from pcru_studio.engine.errors import PcruError, Span
from pcru_studio.engine.loading import MAX_GRAMMAR

STARTER = """\
# Change the input in the Generation tab, or open a
# corpus: its columns are the fields. Typing { lists them.
output sentence_case
input columns -> Report

# Computed from two fields.
let margin = home_goals - away_goals

# Braces print a value. A capital starts a rule's name.
Report -> {home} Result {away} Margin .

# A condition chooses a rule. A bar offers a choice.
Result when margin > 0 -> beat | defeated
Result when margin < 0 -> lost to
Result when margin = 0 -> drew with
Result otherwise       -> play

Margin when margin > 1 -> by {words(margin)} goals
Margin otherwise       -> ""
"""
STARTER_INPUT = "home=Leeds, away=York, home_goals=3, away_goals=1"


def is_example(path: Path) -> bool:
    """Whether a file is one of the bundled examples, to which the window never writes."""
    return path.resolve().is_relative_to(bundled.folder("grammars").resolve())


class EditorDocument:
    def __init__(self, path: Path | None, text: str, name: str = "untitled.pcru") -> None:
        self.path = path  # None until a new grammar is saved
        self._first_name = name
        self.text = text
        self.saved_text: str | None = text  # the version that the edits started from
        self.on_disk: str | None = text  # at the last `look`; None if it could not be read
        self.read_only = False
        self._stamp: tuple[int, ...] | None = None

    @classmethod
    def read(cls, path: Path) -> "EditorDocument":
        return cls(path, storage.read_text(path, MAX_GRAMMAR))

    @property
    def name(self) -> str:
        return self.path.name if self.path else self._first_name

    @property
    def changed_on_disk(self) -> bool:
        return self.on_disk != self.saved_text

    @property
    def modified(self) -> bool:
        return self.text != self.saved_text

    @property
    def own_path(self) -> Path | None:
        """Where Save may write without asking."""
        return None if self.path is None or is_example(self.path) else self.path

    def check_disk(self) -> bool:
        """Notice what other programs have done to the file, and say if there is anything new."""
        if self.path is None or (stamp := storage.stamp(self.path)) == self._stamp:
            return False
        self._stamp, self.read_only = stamp, storage.is_read_only(self.path)
        try:
            self.on_disk = storage.read_text(self.path, MAX_GRAMMAR)
        except PcruError:
            self.on_disk = None
        if self.on_disk == self.text:
            self.accept_disk()
        return True

    def accept_disk(self) -> None:
        """Let saving replace the change on disk, of which the user now knows."""
        self.saved_text = self.on_disk

    def save(self, path: Path) -> None:
        storage.write_text(path, self.text)
        self.path, self.saved_text, self.on_disk = path, self.text, self.text

    def follow(self, span: Span, older_text: str) -> Span | None:
        """Where a span of an older text is now, if its first line is still there."""
        if older_text == self.text:
            return span
        line = older_text.split("\n")[span.line - 1]
        moves = [n - span.line for n, now in enumerate(self.text.split("\n"), 1) if now == line]
        if not moves:
            return None
        move = min(moves, key=abs)
        return replace(span, line=span.line + move, end_line=span.end_line + move)
