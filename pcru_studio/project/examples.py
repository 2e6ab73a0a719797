"""The bundled examples, as they are offered to a new user."""

from pathlib import Path
from typing import NamedTuple

from pcru_studio.engine import bundled

# By the grammar's name, with the easiest to read first.
_DESCRIPTIONS = {
    "football": ("Football results", "Match reports from a spreadsheet of scores"),
    "restaurant": ("Restaurant descriptions", "A short grammar for facts that may be missing"),
    "earnings": ("Company earnings", "Conditions, percentages, money and dates"),
    "election": ("Election results", "Sorting, totals and ties in nested data"),
    "products": ("Product texts in German", "Gender and agreement from a lexicon"),
    "bulletin": ("Town bulletin", "A web page made from lists within lists"),
    "gusts": ("Gusts", "The smallest useful grammar, from the pCRU paper"),
    "wind": ("Wind forecasts", "A full generator for offshore forecasts"),
    "marine": ("US marine forecasts", "The habits of different forecast offices"),
    "shipping": ("UK shipping forecast", "Wind on the Beaufort scale, in a fixed style"),
    "leaflet": ("Medicine leaflet", "Instructions from a logical form, with agreement"),
}


class BundledExample(NamedTuple):
    path: Path  # of its grammar, which opens with its project
    title: str
    summary: str


def examples() -> list[BundledExample]:
    folder = bundled.folder("grammars")
    return [BundledExample(folder / f"{name}.pcru", *said) for name, said in _DESCRIPTIONS.items()]
