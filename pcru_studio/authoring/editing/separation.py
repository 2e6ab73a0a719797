"""Keeping what an edit writes from running into its neighbours."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pcru_studio.engine.errors import Edit
from .index import NameIndex
from .line_parts import line_parts


def separated(index: NameIndex, edits: Iterable[Edit]) -> Iterator[Edit]:
    """The edits, with a space wherever one is needed: `<x>` as `Foo` in `<x>b` gives `Foo b`."""
    by_line = defaultdict[tuple[str, int], list[Edit]](list)
    for edit in edits:
        if edit.span.line == edit.span.end_line and "\n" not in edit.text:
            by_line[edit.span.file, edit.span.line].append(edit)
        else:
            yield edit
    for place, own in by_line.items():
        line, kind = index.line(*place), index.kind(*place)
        yield from spaced(line, kind, sorted(own, key=lambda e: e.span), _inside(line, kind))


def spaced(line: str, kind: str, edits: Sequence[Edit], joined: Iterable[int] = ()) -> list[Edit]:
    """Add the spaces that one line's sorted edits need, except at the `joined` offsets."""
    new, done, starts = "", 0, []
    for edit in edits:
        new += line[done : edit.span.column - 1]
        starts.append(len(new))
        new, done = new + edit.text, edit.span.end_column - 1
    inside, joined = _inside(new + line[done:], kind), set(joined)
    result = []
    for edit, start in zip(edits, starts, strict=True):
        text, end = edit.text, start + len(edit.text)
        if start in inside and edit.span.column - 1 not in joined:
            text = f" {text}"
        if edit.text and end in inside and edit.span.end_column - 1 not in joined:
            text = f"{text} "
            inside.remove(end)  # the next edit may start here
        result.append(replace(edit, text=text))
    return result


def _inside(line: str, kind: str) -> set[int]:
    """The offsets that fall within a name or a word, with the placeholders that it holds."""
    inside = set[int]()
    last_word = -1
    for part in line_parts(line, kind):
        start, end, lexeme = part[:3]
        if part.text == "}" and not part.in_expression:  # that of a repeat, which joins nothing
            last_word = -1
        elif lexeme not in ("string", "comment", "weight"):
            is_word = lexeme in ("word", "brace")
            inside.update(range(start + (not is_word or start != last_word), end))
            last_word = end if is_word else -1
    return inside
