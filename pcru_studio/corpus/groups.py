"""Rows that share an input: their texts are references for one another."""

from collections.abc import Hashable, Iterable

from pcru_studio.corpus.rows import Row


def input_key(row: Row, by_columns: bool = False) -> Hashable:
    """What rows with the same input have in common. The `columns` reader's is `by_columns`."""
    return tuple(row.columns.items()) if by_columns else " ".join(row.input.split())


def by_input(rows: Iterable[Row], by_columns: bool = False) -> list[list[Row]]:
    """The rows of each input, in order of first appearance. A row with no input stands alone."""
    groups: dict[Hashable, list[Row]] = {}
    for at, row in enumerate(rows):
        groups.setdefault(input_key(row, by_columns) or at, []).append(row)
    return list(groups.values())


def references(rows: Iterable[Row], by_columns: bool = False) -> list[list[str]]:
    """For each row, the texts of all the rows that share its input."""
    keyed = [(input_key(row, by_columns) or at, row.text) for at, row in enumerate(rows)]
    texts: dict[Hashable, list[str]] = {key: [] for key, _ in keyed}
    for key, text in keyed:
        if text:
            texts[key].append(text)
    return [texts[key] for key, _ in keyed]
