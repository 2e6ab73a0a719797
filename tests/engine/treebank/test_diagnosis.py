import pytest

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.treebank.diagnosis import Diagnoser
from pcru_studio.engine.treebank.other_data import MOST_TRIES
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.grammars import grammar

RULES = """
type Name = Text
type Answer = yes | no
Game(Name1, Name2, Int, Answer) -> {Name1} by {Name2} came out in {Int} Port(Answer)
Port(yes) -> on the phone
Port(no) -> but not on the phone
"""
ARGUMENTS = "input slots -> Game(name, maker, year, mobile)" + RULES
FIELDS = """
input slots -> Game
Game -> {name} by {maker} came out in {year} Port
Port when mobile -> on the phone
Port otherwise -> but not on the phone
"""
ROOK = "name[Rook], maker[Acme], year[2011], mobile[no]"


def explain(rules, text, data):
    treebanker, row = Treebanker(grammar(rules)), Row(text, data)
    assert not treebanker.derives(row)
    return Diagnoser(treebanker).explain(row, False)


@pytest.mark.parametrize("rules", [ARGUMENTS, FIELDS], ids=["arguments", "fields"])
@pytest.mark.parametrize(
    ("text", "cause", "data"),
    [
        ("Rook by Acme came out in 2012 but not on the phone", "data", "year = 2012"),
        ("Rook by Acme came out in 2011 on the phone", "data", "mobile = yes"),
        ("Rook by Acme came out in 2012 on the phone", "data", "year = 2012, mobile = yes"),
        ("Acme by Rook came out in 2011 but not on the phone", "data", "name = Acme, maker = Rook"),
        # With no data, the name would swallow the first words of each of these.
        ("Rook for Linux by Acme came out in 2011 but not on the phone", "words", ""),
        ("the Rook by Acme came out in 2011 but not on the phone", "order", ""),
        ("Rook not by Acme came out in 2012 on the phone", "order", ""),
    ],
)
def test_data_is_blamed_only_with_other_data_that_gives_the_text(rules, text, cause, data):
    assert explain(rules, text, ROOK) == (cause, data)


def test_the_arguments_of_an_input_with_no_reader_are_varied():
    found = explain(
        RULES, "Rook by Acme came out in 2011 on the phone", 'Game("Rook", "Acme", 2011, no)'
    )
    assert found == ("data", 'Game("Rook", "Acme", 2011, yes)')


@pytest.mark.parametrize(
    ("rules", "text", "data", "other"),
    [
        (
            'S when size = "big" -> a huge one\nS otherwise -> one',
            "a huge one",
            '{"size": "s"}',
            "size = big",
        ),
        (
            "S when size > 9 -> a huge one\nS otherwise -> one",
            "a huge one",
            '{"size": 2}',
            "size = 10",
        ),
        (
            'S -> in {area}\nS when area = "town" -> here',
            "in town",
            '{"area": "bay"}',
            "area = town",
        ),
        ("S -> one {size} | one ?\nS when not has(size) -> none", "none", '{"size": 2}', "no size"),
        (
            "S -> {list xs: {n}}",
            "1 and 3",
            '{"xs": [{"n": 1}, {"n": 2}]}',
            'xs = [{"n": 1}, {"n": 3}]',
        ),
    ],
)
def test_conditions_and_lists_suggest_the_other_data(rules, text, data, other):
    assert explain(f"input json -> S\n{rules}", text, data) == ("data", other)


def test_a_grammar_of_closed_types_needs_no_search():
    rules = "type Speed = 1..99\nGust(Speed) -> gusts {Speed}"
    assert explain(rules, "gusts 43", "Gust(34)")[0] == "data"
    assert explain(rules, "gusts 430", "Gust(34)")[0] == "order"


def test_the_search_is_bounded(monkeypatch):
    names = [f"f{n}x" for n in range(30)]
    treebanker = Treebanker(
        grammar("input slots -> S\nS -> " + " ".join(f"{{{n}}}" for n in names))
    )
    charts, chart = [], treebanker.chart
    monkeypatch.setattr(treebanker, "chart", lambda *given: charts.append(1) or chart(*given))
    row = Row(" ".join(map(str, range(100, 130))), ", ".join(f"{name}[1]" for name in names))
    assert Diagnoser(treebanker).cause(row, False) == "order"
    assert 1 < len(charts) <= MOST_TRIES + 1
