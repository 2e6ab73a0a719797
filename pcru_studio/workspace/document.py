"""The grammar's text while it is edited."""

from dataclasses import dataclass, replace
from pathlib import Path

from pcru_studio import bundled
from pcru_studio.errors import Span

STARTER = """\
# A rule rewrites the nonterminal on its left as any one of the alternatives on its right.
# Try the inputs Greeting(morning, "Ada") and Greeting(evening, n) in the Generation tab.

type Time = morning | evening
type Name = Text

start Greeting(morning, "world")

Greeting(Time, Name) -> Hello(Time) "," {Name} "!"
Greeting(Time, n)    -> Hello(Time) "!"

Hello(morning) -> good morning | hello
Hello(evening) -> good evening | hello
"""


def is_example(path: Path) -> bool:
    """Whether a file ships with the product. The window never writes to one."""
    return path.resolve().is_relative_to(bundled.folder("grammars").resolve())


@dataclass(eq=False)
class Document:
    path: Path | None  # None until a new grammar is saved
    text: str
    saved_text: str

    @property
    def name(self) -> str:
        return self.path.name if self.path else "untitled.pcru"

    @property
    def modified(self) -> bool:
        return self.text != self.saved_text

    @property
    def own_path(self) -> Path | None:
        """Where Save may write without asking."""
        return None if self.path is None or is_example(self.path) else self.path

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
