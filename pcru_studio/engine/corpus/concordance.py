"""Every place where a phrase stands, with the words on its two sides."""

from collections.abc import Sequence
from typing import NamedTuple

from pcru_studio.engine.progress import Progress, no_progress
from .tokens import match_key, match_keys, tokenise

MOST_LINES = 5_000
ANY_WORD = "*"


class Occurrence(NamedTuple):
    row: int
    before: str
    words: str
    after: str


def concordance(
    texts: Sequence[str], phrase: str, progress: Progress = no_progress
) -> list[Occurrence]:
    """Up to `MOST_LINES` places where a phrase stands as whole tokens, in any case or spacing."""
    wanted, found = match_keys(phrase), list[Occurrence]()
    plain = [key for key in wanted if key.isascii() and key.isalpha()]
    for row, text in enumerate(texts if wanted else ()):
        progress(row, len(texts))
        if text.isascii() and not all(map(text.lower().__contains__, plain)):
            continue
        tokens = tokenise(text)
        keys = [match_key(token.text) for token in tokens]
        for at in range(len(keys) - len(wanted) + 1):
            if all(key in (ANY_WORD, keys[at + i]) for i, key in enumerate(wanted)):
                start, end = tokens[at].start, tokens[at + len(wanted) - 1].end
                found.append(
                    Occurrence(row, text[:start].strip(), text[start:end], text[end:].strip())
                )
        if len(found) >= MOST_LINES:
            break
    return found[:MOST_LINES]
