"""What an author can decide about a draft."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from pcru_studio.engine.errors import InputError, PcruError

FieldUse = Literal["required", "optional", "ignored"]
USES: tuple[FieldUse, ...] = ("required", "optional", "ignored")

DEFAULT_RULES = 400
FEWEST_RULES = 20
MOST_RULES = 5_000


class DraftError(PcruError):
    """No grammar can be drafted from a corpus."""


@dataclass(frozen=True)
class Choices:
    """The author's decisions. Whatever is left out is worked out from the corpus."""

    reader: str | None = None
    rules: int = DEFAULT_RULES
    seed: int = 0
    uses: Mapping[str, FieldUse] = field(default_factory=dict)  # by field
    owners: Mapping[str, str] = field(default_factory=dict)  # a word's field, or "" for none
    struck: frozenset[str] = frozenset()  # wordings, as a draft lists them, that no rule may have

    def __post_init__(self) -> None:
        if not FEWEST_RULES <= self.rules <= MOST_RULES:
            raise InputError(f"The rule budget must be from {FEWEST_RULES} to {MOST_RULES:,}.")


DEFAULTS = Choices()
