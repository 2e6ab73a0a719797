"""The values of arguments: constants, numbers and strings."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

Number = int | Decimal
Key = Number | str

_NUMBER = re.compile(r"[-+−]?(?:[1-9]\d{0,2}(?:,\d{3}){1,30}|\d{1,100})(?:\.\d{1,100})?")


class Value(NamedTuple):
    """An argument's value. It compares by `key` and prints as `text`: `04` has the key 4.

    A string's key starts with a quotation mark, which keeps `"n"` apart from the constant `n`.
    """

    key: Key
    text: str

    @property
    def is_string(self) -> bool:
        return isinstance(self.key, str) and self.key.startswith('"')

    def __str__(self) -> str:
        """The value in rule syntax."""
        if self.is_string:
            return f'"{escape(self.text)}"'
        if isinstance(self.key, str) or number(self.text) == self:
            return self.text.replace(",", "").replace("−", "-")
        return spell(self.key)  # data has more spellings than rules do


def constant(name: str) -> Value:
    return Value(unicodedata.normalize("NFC", name), name)


def string(text: str) -> Value:
    return Value('"' + unicodedata.normalize("NFC", text), text)


def number(text: str) -> Value | None:
    """The number that a text spells, if it spells one."""
    if not _NUMBER.fullmatch(text):
        return None
    amount = Decimal(text.replace(",", "").replace("−", "-"))
    return Value(int(amount) if amount == int(amount) else amount, text)


def spell(amount: Number) -> str:
    """The plainest spelling of a number."""
    return str(int(amount)) if amount == int(amount) else f"{amount:f}".rstrip("0")


def escape(text: str) -> str:
    """A text as it stands between quotation marks in a rule."""
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("{", "{{")


MISSING = constant("n")
