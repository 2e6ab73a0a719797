"""Names for the relations and types of a drafted or converted grammar."""

from collections.abc import Iterable

import regex

LAST_RESORT = "LastResort"  # the relation of a draft's plain sentences, which proofreading flags
_LONGEST_WORD = 24


def camel(*texts: str) -> str:
    """`customer rating` and `customerRating` give `CustomerRating`."""
    words = [word[:_LONGEST_WORD] for text in texts for word in regex.findall(r"[^\W_]+", text)]
    return "".join(word.title() if word.isupper() else word[0].title() + word[1:] for word in words)


class FreshNames:
    """Hands out names, each once."""

    def __init__(self, taken: Iterable[str] = (), separator: str = "_") -> None:
        self._taken, self._separator = set(taken), separator
        self._last: dict[str, int] = {}

    def fresh(self, stem: str) -> str:
        """The stem, with a number added if it is taken."""
        name = stem
        while name in self._taken:
            self._last[stem] = self._last.get(stem, 1) + 1
            name = f"{stem}{self._separator}{self._last[stem]}"
        self._taken.add(name)
        return name

    def new(self, *wishes: str, prefix: str = "Phrase") -> str:
        """The first free wish, or else the first, numbered. One with no capital gets the prefix."""
        names = [w if regex.match(r"\p{Lu}", w) else prefix + w for w in wishes if w] or [prefix]
        return self.fresh(next((each for each in names if each not in self._taken), names[0]))
