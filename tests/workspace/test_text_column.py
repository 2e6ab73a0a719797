import pickle
from decimal import Decimal
from random import Random

import pytest

from pcru_studio.engine.records.cells import Cell
from pcru_studio.workspace.jobs import text_column
from pcru_studio.workspace.jobs.text_column import TextColumn

CELLS = ["", "a", "aa", "ab", "b", "é\n", Cell.of("1,5", Decimal("1.5"))]


@pytest.mark.parametrize("seed", range(40))
def test_it_and_its_parts_hold_what_a_list_does(seed, monkeypatch):
    monkeypatch.setattr(text_column, "BLOCK", 4)
    chance = Random(seed)
    cells = chance.choices(CELLS, k=seed)
    column = TextColumn(cells)
    for _ in range(3):
        column = pickle.loads(pickle.dumps(column))
        assert [(type(c), c) for c in column] == [(type(c), c) for c in cells]
        assert column[-3:] == cells[-3:]
        for cell in (*CELLS, "ba", "aab"):
            assert column.find(cell) == (cells.index(cell) if cell in cells else None)
        with pytest.raises(IndexError):
            column[len(cells)]
        start, stop = sorted(chance.choices(range(len(cells) + 5), k=2))
        cells, column = cells[start:stop], column.part(start, stop)
