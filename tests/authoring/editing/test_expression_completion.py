import pytest

from pcru_studio.authoring.editing.changes import apply_edits
from pcru_studio.authoring.editing.completion import complete, detail, insertion
from pcru_studio.authoring.editing.data_samples import sample_fields
from pcru_studio.authoring.editing.describe import describe_at
from pcru_studio.authoring.editing.index import NameIndex
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.loading import load_text
from tests.support.election import GRAMMAR, place

ITEMS = ["name", "votes", "party", "tags"]
LETS = ["top", "growth", "share", "winner"]


def offered(line, data, above=GRAMMAR, folder=None):
    text, *at = place(above + line)
    return complete(NameIndex({"g": text}), "g", *at, data, folder)


def texts(*arguments, **named):
    return [each.text for each in offered(*arguments, **named).candidates]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("Result -> {^", ["seat", "turnout", "prior", "seats", "where_county", "cands", "where"]),
        ('Result -> "a {percent(tur^', ["turnout"]),
        ('Result -> "a {tur^" b', ["turnout"]),
        ("Result -> Seats({sea^", ["seat", "seats"]),
        ("Result when prior > 1 and gro^", ["growth"]),
        ("Result says seat, pri^", ["prior"]),
        ("say seat, pri^", ["prior"]),
        ("let x = 1 + pri^", ["prior"]),
        ("let x = vot^", ["votes"]),  # a let may be for any list's items
        ("New -> {vot^", ["votes"]),  # and so may a rule that nothing calls yet
        ("Result -> {each ^", ["cands", "top"]),
        ("Result -> {count(^", ["cands", "top"]),
        ("Result -> {each cands: {^", ITEMS),
        ("Result -> {list distinct(top): a {^", ITEMS),
        ("Result -> {each cands: {name}} {^", ["seat"]),
        ("Result -> {each cands: {each tags: {^", ["item"]),
        ("Result -> {each cands: {each tags: {outer.^", ITEMS),
        ("Result -> {each cands: {outer.^", ["seat"]),
        ("Result -> {each cands: {sea^", ["outer.seat", "outer.seats"]),
        ("Result -> {each cands: {previous.^", ITEMS),
        ("Result -> {cands.^", ITEMS + LETS),
        ("Result -> {top[1].^", ITEMS),
        ("Result -> {where.^", ["county"]),
        ("let x = cands where ^", ITEMS),
        ("let x = cands where votes > 1 by name, ^", ITEMS),
        ("let x = cands by votes first ^", ["seat"]),
        ("let x = count(cands where votes > 1) + ^", ["seat"]),
        ("Candidate -> {^", ITEMS),
        ("Party when ^", ITEMS),  # two calls below the list
        ("Seats(Many) -> {^", ["Many", "seat"]),
        ("Result -> {date(seat, ^", ['"long"', '"short"']),
        ("Result when seat = ^", ['"Ashford"', '"Dover"', "seat"]),
        ("Result when turnout != ^", ["98", "110"]),
        ("Result when seat = 1 and ^", ["seat"]),
        ("Party when party = ^", ['"red"', '"blue"']),
        ('Party when party in ["red", ^', ['"red"', '"blue"']),
        ("Party when position = ^", ['"first"']),
        ("Party when parties[party].colour = ^", ['"crimson"', '"navy"']),
        ("Result -> {each cands: {each tags: {item = ^", ['"new"', '"local"']),
        ("type Sky = rain\nT(Sky) when Sky = ^", ['"rain"']),
        ("Result -> {list cands, ^", ['"or"']),
        ("input json -> Seats(sea^", ["seat", "seats"]),
        ("input json -> each cands (Seats(^", ITEMS),
        ("input json -> each cands (Party) Seats(^", ["seat"]),
        ("language ^", ["en", "en_GB"]),
        ("language germ^", ["de"]),
    ],
)
def test_what_comes_first(line, first, data):
    assert texts(line, data)[: len(first)] == first


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Party -> {parties[party].^", ["party", "name", "colour"]),
        ("Result -> {winner.^", ["party", "name", "colour"]),
        ("Result -> {vot^", []),
        ("Result -> {perc^", ["percent"]),
        ("Result -> {eac^", ["each"]),
        ('Result -> "{eac^', []),
        ("Result -> {partie^", ["parties"]),
        ('Result when seat = "do^', ['"Dover"']),
        ('Result -> "{money(prior, "E^', ['"EUR"']),
        ("Result ^", ["when", "otherwise", "says"]),
        ("Seats(1) w^", ["when"]),
        ("Result says seat wh^", ["where", "when"]),
        ("let x = cands wh^", ["where"]),
        ("let x = prior * 1^", []),
        ("let pri^", []),
        ("let x = 1 # pri^", []),
        ("Result -> {each cands: na^", []),
        ("Result -> {each cands: Par^", ["Party"]),
        ('Result -> "{{pri^', []),
        ('Result -> "{seat} pri^', []),
    ],
)
def test_all_that_is_offered(line, wanted, data):
    assert texts(line, data) == wanted


@pytest.mark.parametrize(
    ("line", "chosen", "wanted"),
    [
        ("S -> {se^", "seat", "S -> {seat}"),
        ("S -> {se^ats - 1}", "seat", "S -> {seat - 1}"),
        ("S -> {^prior}", "seat", "S -> {seat prior}"),
        ("S -> {ca^", "cands", "S -> {cands"),
        ('S -> "${comp^"', "compact", 'S -> "${compact("'),
        ("S -> {num^(a)}", "number", "S -> {number(a)}"),
        ("S -> {ea^", "each", "S -> {each "),
        ("S -> {re^", "rest", "S -> {rest: "),
        ("S -> {parti^", "parties", "S -> {parties["),
        ("S -> {cands.v^", "votes", "S -> {cands.votes"),
        ('S when seat = "D^" -> a', '"Dover"', 'S when seat = "Dover" -> a'),
        ('S when seat = "D^ -> "a"', '"Dover"', 'S when seat = "Dover" -> "a"'),
        ("S wh^", "when", "S when "),
        ("language en-g^b", "en_GB", "language en_GB"),
        ('table t = "pa^"', '"parties.csv"', 'table t = "parties.csv"'),
    ],
)
def test_what_a_choice_inserts(line, chosen, wanted, data, tmp_path):
    text, *at = place(GRAMMAR + line)
    index = NameIndex({"g": text})
    found = complete(index, "g", *at, data, tmp_path)
    [candidate] = [each for each in found.candidates if each.text == chosen]
    assert apply_edits(text, [insertion(index, found, candidate, "g", *at)]) == GRAMMAR + wanted


def test_details_and_hints(data):
    details = {c.text: detail(NameIndex({}), c) for c in offered("S -> {^", data).candidates}
    assert [details[name] for name in ("seat", "turnout", "cands", "growth", "number")] == [
        '"Ashford"',
        "98",
        "a list of name, votes, party, tags",
        "= (turnout - prior) / prior",
        "number(x, places?)",
    ]
    hint = offered("S -> {money(max(a, b), [c, ^", data).hint
    assert hint == "Argument 2 of money(x, currency, places?): currency"


@pytest.mark.parametrize(
    ("line", "needed"),
    [
        ("S when ^", True),
        ("S when a ^", False),
        ('S when a = "b"^', False),
        ("S otherwise ^", False),
    ],
)
def test_whether_the_line_could_end_here(line, needed, data):
    assert offered(line, data).needed == needed


def test_without_a_corpus_the_typed_input_and_the_grammar_give_the_fields():
    typed = sample_fields("json", [Row(input='{"region": "south"}')], {}, from_corpus=False)
    assert texts("Result -> {^", typed)[:4] == ["region", "cands", "turnout", "prior"]
    assert {"name", "votes", "party", "tags"} <= set(texts("Result -> {cands.^", None))
    assert texts("Result -> {zz^", None) == []


def test_every_column_is_offered_as_a_rule_must_write_it():
    names = ["Home Goals", "Price (£)", "2024", "Goals", "Goals %", "true", "not", "1e5", "Écu"]
    row = Row(columns={name: f"v{at}" for at, name in enumerate(names)})
    written = texts("S -> {^", sample_fields("columns", [row], {}), above="")[: len(names)]
    assert written[:3] == ["home_goals", "price", "`2024`"]
    right = " ".join(f"{{{name}}}" for name in written)
    expander = Expander(load_text(f"input columns -> S\nS -> {right}").require())
    [text] = expander.expand(expander.forms.of_row(row)).realisations()
    assert text.split() == list(row.columns.values())


def test_no_half_typed_line_is_too_broken_to_complete_or_describe(data):
    for line in [*GRAMMAR.splitlines(), 'input json -> each a split ";" (B(next.`c d`, e - f))']:
        for cut in range(len(line) + 1):
            for text in (line[:cut], line[:cut] + line[cut + 1 :], line[cut:]):
                index = NameIndex({"g": text, "other": GRAMMAR})
                at = ("g", 1, min(cut, len(text)) + 1)
                found = complete(index, *at, data)
                assert text[: at[2] - 1].endswith(found.typed)
                describe_at(index, *at, data)
