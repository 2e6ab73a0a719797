"""A cell that carries what its file showed beyond its text: an amount, or an error."""

from decimal import Decimal


class Cell(str):
    """A string with its amount or its error. Most cells are plain strings."""

    amount: Decimal | None = None  # what it stands for: 1.25, for a decimal comma's 1,250
    doubt = ""  # why it cannot be read as a number
    fault = ""  # why it cannot be read at all

    @classmethod
    def of(
        cls, text: str, amount: Decimal | None = None, *, doubt: str = "", fault: str = ""
    ) -> "Cell":
        cell = cls(text)
        cell.amount, cell.doubt, cell.fault = amount, doubt, fault
        return cell


def trimmed(text: str) -> str:
    return text if isinstance(text, Cell) else text.replace("\xa0", " ").strip()
