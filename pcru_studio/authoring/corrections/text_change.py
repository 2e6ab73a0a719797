"""How a retyped text lines up with the one that was generated, token by token."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from pcru_studio.engine.corpus.tokens import Token, tokenise
from pcru_studio.engine.writing.casing import sentence_starts


class TokenisedText:
    def __init__(self, text: str, options: Collection[str]) -> None:
        self.text, self._options = text, options
        self.tokens: Sequence[Token] = tokenise(text, signs=False)
        self._starts, self._ends = [t.start for t in self.tokens], [t.end for t in self.tokens]
        self.openings = set(sentence_starts(text, text, []))
        self.keys = [self.key(t.text, t.start in self.openings) for t in self.tokens]

    def key(self, token: str, opens: bool = False) -> str:
        """A token without what the output options decide."""
        if "upper_case" in self._options:
            token = token.lower()
        elif opens and "sentence_case" in self._options:
            token = token[0].lower() + token[1:]
        return "a" if token == "an" and "a_an" in self._options else token

    def within(self, start: int, end: int) -> range:
        """The tokens that some characters touch."""
        first = bisect_right(self._ends, start)
        return range(first, max(first, bisect_left(self._starts, end)) if start < end else first)

    def is_spaced(self, at: int) -> bool:
        return not at or self.tokens[at - 1].end < self.tokens[at].start

    def find(self, keys: Sequence[str], free: Collection[int]) -> range | None:
        """The first run of free tokens with these keys. A sentence's capital does not count."""
        for first in sorted(free) if keys else ():
            run = range(first, first + len(keys))
            if all(at in free for at in run) and all(map(self._is, run, keys)):
                return run
        return None

    def _is(self, at: int, key: str) -> bool:
        token = self.tokens[at]
        return self.keys[at] == key or self.keys[at] == self.key(key, token.start in self.openings)


class TextChange:
    def __init__(self, old: str, new: str, options: Collection[str]) -> None:
        self.old, self.new = TokenisedText(old, options), TokenisedText(new, options)
        before, after = (
            [(key, each.is_spaced(at)) for at, key in enumerate(each.keys)]
            for each in (self.old, self.new)
        )
        pairs = enumerate(zip(before, after, strict=False))
        self.head = next((at for at, (a, b) in pairs if a != b), min(len(before), len(after)))
        pairs = enumerate(zip(before[self.head :][::-1], after[self.head :][::-1], strict=False))
        self.tail = next(
            (at for at, (a, b) in pairs if a != b), min(len(before), len(after)) - self.head
        )
        self.is_empty = before == after
        self.changed = range(self.head, len(before) - self.tail)  # of the old tokens

    def replacement(self, old: range) -> range:
        """The new tokens for some old ones that take in all of the change."""
        return range(old.start, old.stop + len(self.new.keys) - len(self.old.keys))

    def alignment(self, old: range) -> tuple[dict[int, int], set[int]]:
        """Where the kept tokens now stand, and which were taken out with nothing in their place."""
        new = self.replacement(old)
        keys = self.old.keys[old.start : old.stop], self.new.keys[new.start : new.stop]
        kept, deleted = dict[int, int](), set[int]()
        for verb, a, b, c, _ in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
            if verb == "equal":
                kept.update({old.start + at: new.start + c + at - a for at in range(a, b)})
            elif verb == "delete":
                deleted.update(range(old.start + a, old.start + b))
        return kept, deleted
