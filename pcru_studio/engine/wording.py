"""Writing counts in messages."""

from decimal import Decimal


def count_text(value: float) -> str:
    """A count, which may be fractional or astronomical."""
    if abs(value) >= 10**12:
        return f"{Decimal(value):.2e}".replace("e+", "e")
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def counted(value: float, noun: str) -> str:
    """A count with its noun: `1 row`, `2,000 rows`."""
    return f"{count_text(value)} {noun}{'' if value == 1 else 's'}"


def share_text(part: int, whole: int) -> str:
    """A percentage, which is never 100% for less than everything, nor 0% for something."""
    if not part or part == whole:
        return "100%" if part else "0%"
    share = min(max(part / whole, 0.001), 0.999)
    return f"{share:.0%}" if 0.01 <= share <= 0.99 else f"{share:.1%}"
