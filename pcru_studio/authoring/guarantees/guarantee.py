"""What a guarantee claims."""

from dataclasses import dataclass

from pcru_studio.engine.errors import InputError


@dataclass(frozen=True)
class Guarantee:
    """No text of any input says a phrase, or else every text says a field that its input has."""

    never_says: str = ""
    always_says: str = ""
    when: str = ""  # a condition on the input, as in a rule
    note: str = ""

    def __post_init__(self) -> None:
        if bool(self.never_says.strip()) == bool(self.always_says.strip()):
            raise InputError("A guarantee needs either a phrase or a field.")

    @property
    def statement(self) -> str:
        where = f" when {self.when}" if self.when else ""
        if self.never_says:
            return f'no text says "{self.never_says}"{where}'
        return f"every text says {self.always_says}{where}"
