"""A text as HTML whose phrases lead to the cells of its input's tables."""

from collections.abc import Collection, Iterable, Sequence

from .data_table import DataTable, cells_in, stated
from .mentions import SoughtValue, find_mentions
from .rendering import PhraseSource, Rendering

_MOST_LINES = 6  # a total comes from every item of a list


def linked_html(
    rendering: Rendering,
    tables: Sequence[DataTable],
    phrases: Iterable[tuple[tuple[int, int], Collection[int]]],
) -> str:
    """Each phrase is a stretch of the text's source, with the numbers of its cells."""
    return rendering.with_sources((stretch, _source(tables, cells)) for stretch, cells in phrases)


def matched_html(rendering: Rendering, tables: Sequence[DataTable]) -> str:
    """The phrases are found from the words and the tables alone, so they tell of no system."""
    sought = {
        cell.number: SoughtValue(field.label, cell.value or cell.shown, cell.shown)
        for field, cell in cells_in(tables)
    }
    if not (found := find_mentions(sought, plain := rendering.plain)):
        return rendering.html
    places = rendering.places(plain)
    phrases = ((places.source((start, end)), cells) for start, end, cells in found)
    return linked_html(rendering, tables, phrases)


def _source(tables: Sequence[DataTable], cells: Collection[int]) -> PhraseSource:
    lines = stated(tables, cells)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"And {len(lines) - _MOST_LINES + 1} more"]
    return PhraseSource(" ".join(f"{line.removesuffix('.')}." for line in lines), sorted(cells))
