"""Finding and replacing text."""

from dataclasses import dataclass

import regex

from pcru_studio.engine.errors import InputError
from .changes import Change

TIMEOUT = 0.25  # seconds: a careless pattern can run for years


@dataclass(frozen=True)
class Search:
    """What to find. A wrong pattern or replacement raises `InputError`."""

    wanted: str
    match_case: bool = False
    whole_words: bool = False
    is_pattern: bool = False

    def find(self, text: str) -> list[regex.Match[str]]:
        if not self.wanted:
            return []
        pattern = self.wanted if self.is_pattern else regex.escape(self.wanted)
        flags = regex.MULTILINE | (0 if self.match_case else regex.IGNORECASE)
        try:
            compiled = regex.compile(pattern, flags)
            if self.whole_words:
                compiled = regex.compile(rf"(?<!\w)(?:{pattern})(?!\w)", flags)
            return list(compiled.finditer(text, timeout=TIMEOUT if self.is_pattern else None))
        except (regex.error, RecursionError) as error:
            raise InputError(f"This is no regular expression: {error}.") from None
        except TimeoutError:
            raise InputError("This regular expression takes too long.") from None

    def change(self, found: regex.Match[str], replacement: str) -> Change:
        """Replace one match. With a pattern, a backslash and a number stand for that group."""
        try:
            text = found.expand(replacement) if self.is_pattern else replacement
            return Change(*found.span(), text)
        except (regex.error, IndexError) as error:
            raise InputError(f"The replacement is wrong: {error}.") from None
