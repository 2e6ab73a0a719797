"""Names for rules and types that are made from the words of a corpus."""

from collections.abc import Iterable

import regex

from pcru_studio.engine.grammar.terms import BUILT_IN

_LONGEST_WORD = 24


def camel(*texts: str) -> str:
    """`customer rating` and `customerRating` give `CustomerRating`."""
    words = [word[:_LONGEST_WORD] for text in texts for word in regex.findall(r"[^\W_]+", text)]
    return "".join(word.title() if word.isupper() else word[0].title() + word[1:] for word in words)


class Names:
    """Hands out names that start with a capital, each once."""

    def __init__(self, taken: Iterable[str] = BUILT_IN) -> None:
        self._taken = set(taken)

    def new(self, *wishes: str, prefix: str = "Phrase") -> str:
        """The first wish that is free, or else the first with a number added."""
        names = [w if regex.match(r"\p{Lu}", w) else prefix + w for w in wishes if w] or [prefix]
        name = next((each for each in names if each not in self._taken), names[0])
        number = 1
        while name in self._taken:
            number += 1
            name = f"{names[0]}{number}"
        self._taken.add(name)
        return name
