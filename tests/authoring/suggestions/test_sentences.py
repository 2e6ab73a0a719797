"""Drafting again: new sentences arrive as suggestions, and the author's edits stay."""

import pytest

from pcru_studio import Model, PcruError, load_corpus
from pcru_studio.authoring.drafting.draft import draft_grammar
from pcru_studio.authoring.suggestions.ranking import apply_best, suggest
from pcru_studio.engine.loading import load_text
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.trains import TRAINS

HEADER, *ROWS = TRAINS.splitlines()
EDIT = "Detail when delay = 1 -> it is {delay} minute late ."


@pytest.fixture
def sheet(tmp_path):
    def sheet(header, rows):
        (tmp_path / "trains.csv").write_text("\n".join([header, *rows]))
        return load_corpus(tmp_path / "trains.csv")

    return sheet


@pytest.fixture
def grammar(sheet):
    return load_text(f"{draft_grammar(sheet(HEADER, ROWS)).text}{EDIT}\n").require()


def with_column(sheet, name, cells, sentence):
    rows = [f"{cell},{row}{sentence(cell)}" for cell, row in zip(cells, ROWS, strict=True)]
    return sheet(f"{name},{HEADER}", rows).rows


def test_added_rows_bring_their_sentence(sheet, grammar):
    more = [
        f"Town {c},{n},,,Passengers for Town {c} should go to platform {n}."
        for n, c in enumerate("ABC", 2)
    ]
    rows = sheet(HEADER, [*ROWS, *more]).rows
    [best, *_] = suggest(grammar, rows, Treebanker(grammar).summaries(rows)).edits
    assert best.rule == "Opening -> passengers for {destination} should go to platform {platform} ."
    assert (best.kind, best.rows) == ("sentence", (20, 21, 22))


def test_a_new_column_joins_the_say_line_with_its_format(sheet, grammar):
    fares = [f"{3 + n * 1.35:.3f}" for n in range(20)]
    rows = with_column(sheet, "fare", fares, lambda fare: f" Tickets cost £{float(fare):.2f}.")
    edited, [applied] = apply_best(grammar, rows, Treebanker(grammar).summaries(rows), 1)
    assert len(applied.rows) == 20 and EDIT in "".join(edited.sources.values())
    text = Model(edited).generate("destination=Elm, platform=1, fare=1200.5")
    assert text.endswith("platform 1. Tickets cost £1,200.50.")


def test_a_value_that_texts_leave_unsaid_still_gets_a_text(sheet, grammar):
    cells = ["yes", "no"] * 10
    rows = with_column(
        sheet, "buffet", cells, lambda cell: " Snacks can be bought." * (cell == "yes")
    )
    edited, _ = apply_best(grammar, rows, Treebanker(grammar).summaries(rows), 1, field="buffet")
    texts = [
        Model(edited).generate(f"destination=Elm, platform=1, buffet={c}") for c in ("yes", "no")
    ]
    assert texts[0] == f"{texts[1]} Snacks can be bought."


def test_a_column_that_no_text_says_is_offered_a_plain_sentence(sheet, grammar):
    rows = with_column(sheet, "coaches", map(str, range(101, 121)), lambda _: "")
    summaries = Treebanker(grammar).summaries(rows)
    assert not suggest(grammar, rows, summaries).edits
    edited, [applied] = apply_best(grammar, rows, summaries, 1, field="Coaches")
    assert "made of its name" in applied.caution
    assert Model(edited).generate(rows[0]).endswith("The number of coaches is 101.")
    with pytest.raises(PcruError, match="There is no field seats"):
        suggest(grammar, rows, summaries, field="seats")
