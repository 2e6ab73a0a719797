"""What to call a field in words."""

from collections.abc import Mapping
from functools import cache

from .data_fields import DataField
from .passage_table import PassageTable

_SHORTEST = 3  # letters of a word that a name is split into


def labels_of(fields: Mapping[str, DataField], table: PassageTable) -> dict[str, str]:
    """Each field's name, with a word such as `pricerange` split as the texts would have it."""

    @cache
    def pieces(word: str) -> tuple[str, ...]:
        """The fewest common words that spell it, or none."""
        if table.count((word,)) >= max(table.least, 0.02 * table.size):
            return (word,)
        cuts = range(_SHORTEST, len(word) - _SHORTEST + 1)
        found = (
            pieces(word[:at]) + rest
            for at in cuts
            if pieces(word[:at]) and (rest := pieces(word[at:]))
        )
        return min(found, key=len, default=())

    return {
        name: " ".join(
            piece
            for word in field.label.split()
            for piece in pieces(word[:30]) * (len(word) <= 30) or [word]
        )
        for name, field in fields.items()
    }


def as_statement(label: str, table: PassageTable) -> str:
    """A yes/no field's label with the verb, the article and the capitals that texts give it."""
    words = [
        max(word, word.capitalize(), key=lambda each: table.count((each,)))
        for word in label.split()
    ]
    if (
        words[0] == "has"
        and words[1:]
        and table.count(("a", words[1])) > table.count(("has", words[1]))
    ):
        words.insert(1, "a")
    elif table.count(("is", words[0])) >= table.least:
        words.insert(0, "is")
    return " ".join(words)
