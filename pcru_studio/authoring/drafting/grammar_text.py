"""The layout of a drafted grammar's file."""

from collections.abc import Iterable, Mapping, Sequence

from pcru_studio.authoring.checks.review_notes import REVIEW
from pcru_studio.authoring.editing.formatting import format_text
from pcru_studio.authoring.rule_layout import comment, heading, wrapped
from pcru_studio.engine.syntax.statements import LANGUAGE_VERSION
from .rule_syntax import RuleLine
from .style import TextStyle

TEXT = "Text"

_SAID_IN_A_LINE = 6


def review_note(text: str) -> str:
    """A comment that Problems lists until it is deleted."""
    return f"{REVIEW} {text}"


def grammar_text(
    comments: Sequence[str],
    reader: str,
    style: TextStyle,
    lets: Iterable[str],
    said: Sequence[str],
    sections: Mapping[str, Sequence[RuleLine]],
) -> str:
    lines = [
        *map(comment, comments),
        "",
        f"version {LANGUAGE_VERSION}",
        *([f"language {style.language}"] if style.language != "en" else []),
        *([f"output {', '.join(style.output)}"] if style.output else []),
        f"input {reader} -> {TEXT}",
        "",
        *lets,
        *(
            f"say {', '.join(said[at : at + _SAID_IN_A_LINE])}"
            for at in range(0, len(said), _SAID_IN_A_LINE)
        ),
    ]
    for title, own in sections.items():
        lines += ["", heading(title)] if own else []
        for at, line in enumerate(own):
            lines += (
                ["", *map(comment, line.comments)]
                if line.comments or line.opens_group or not at
                else []
            )
            lines += wrapped(line.left, line.rights)
    return format_text("\n".join(lines) + "\n")
