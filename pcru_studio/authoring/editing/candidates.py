"""What completion offers, and its order."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

MOST_OFFERED = 50


class Completion(NamedTuple):
    text: str
    # relation, type, variable, constant, keyword, reader, option, language, file,
    # field, let, table, function or value
    kind: str
    detail: str = ""  # a few words to show beside it
    help: str = ""  # a sentence to show while it is the current one
    closing: str = ""  # what is inserted after it, unless that is there already


class Completions(NamedTuple):
    typed: str  # the start of a name before the cursor, which a candidate replaces
    candidates: Sequence[Completion]  # the best first
    hint: str = ""  # which argument the cursor is in
    needed: bool = False  # the line cannot end here, so the list may open before a name is begun
    rest: int | None = None  # the characters after the cursor that are replaced, if that is known


def all_of(texts: Iterable[str], kind: str) -> Iterator[Completion]:
    return (Completion(text, kind) for text in texts)


def matching(offered: Iterable[Completion], typed: str) -> list[Completion]:
    """The candidates that equal what is typed, then start with it, then hold it in any case."""
    folded, unique = typed.casefold(), dict[tuple[str, bool], Completion]()
    for candidate in offered:
        text = candidate.text
        searched = f"{text} {candidate.detail}" if candidate.kind == "language" else text
        if candidate.kind == "function":  # whose letters are in too many names of fields
            fits = text.startswith(typed)
        elif candidate.kind in ("value", "file"):
            fits = folded.lstrip('"') in text.casefold() and (typed[:1] != '"' or text[0] == '"')
        else:
            fits = text.startswith(typed) or (len(typed) > 1 and folded in searched.casefold())
        if fits:
            unique.setdefault((text, candidate.kind == "function"), candidate)
    ranked = sorted(unique.values(), key=lambda c: (c.text != typed, not c.text.startswith(typed)))
    return ranked[:MOST_OFFERED]
