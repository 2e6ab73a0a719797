import pytest
import regex

from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.authoring.editing.describe import describe_at
from pcru_studio.authoring.editing.index import NameIndex
from pcru_studio.authoring.editing.outline import outline_entries
from pcru_studio.authoring.editing.rename import rename
from pcru_studio.engine.errors import InputError
from tests.support.election import GRAMMAR, marked_in, place


def renamed(text, line, column, new, data=None):
    index = NameIndex({"g": text})
    return apply_fix(index.texts, rename(index, index.name_at("g", line, column), new, data))["g"]


@pytest.mark.parametrize(
    ("marked", "old", "new"),
    [
        ("when gr^owth", "growth", "rise"),
        ("let t^op", "top", "best"),
        ("{pa^rties[", r"parties(?!\.csv)", "groups"),
        ("-vo^tes", "votes", "ballots"),
        ("{se^at}", "seat", "`Seat 2`"),
        ("{na^me}", r"(?<={)name", "surname"),  # and not the table's column
        ("Candi^date}", "Candidate", "<候>"),
        ("type Ma^ny", "Many", "Several"),
    ],
)
def test_every_use_is_renamed_and_nothing_else(marked, old, new, data):
    assert renamed(*marked_in(marked), new, data) == regex.sub(rf"\b{old}\b", new, GRAMMAR)


@pytest.mark.parametrize(
    ("marked", "new", "wanted"),
    [
        (
            "input columns -> S(Home_Goals - next.home_goals) {HOME_goals}\n"
            "say `Home Goals`\n"
            'S says home_go^als -> home_goals "a{home_goals}b" # {home_goals}',
            "h",
            "input columns -> S(h - next.h) {h}\nsay h\n"
            'S says h -> home_goals "a{h}b" # {home_goals}',
        ),
        ("let p^ = p / 100\nS -> {p}", "q", "let q = p / 100\nS -> {q}"),
        ("let p = p^ / 100\nS -> {p}", "q", "let p = q / 100\nS -> {p}"),
        ("S -> {count(co^st)} {cost(1)}", "q", "S -> {count(q)} {cost(1)}"),
        (
            'table t = "t"\nS -> {each t[a]: {a} T} {a^}\nT -> {a}',
            "b",
            'table t = "t"\nS -> {each t[b]: {a} T} {b}\nT -> {a}',
        ),
        (
            "S(In^t) when Int>1 -> x{Int+1}y {each a:T(Int)}",
            "Int2",
            "S(Int2) when Int2>1 -> x{Int2+1}y {each a:T(Int2)}",
        ),
        ("S -> {each a:<t^>}b{each a:<t>x}", "T", "S -> {each a:T}b{each a:T x}"),
        (
            "let na^me = seat\nS -> {name} {each cands: {name} {outer.name}}",
            "title",
            "let title = seat\nS -> {title} {each cands: {name} {outer.title}}",
        ),
    ],
)
def test_names_that_look_alike(marked, new, wanted, data):
    assert renamed(*place(marked), new, data) == wanted


@pytest.mark.parametrize(
    ("marked", "new", "message"),
    [
        ("let t^op", "Best", "small letter"),
        ("let t^op", "`a b`", "small letter"),
        ("let t^op", "12", "small letter"),
        ("let t^op", "gROWTH", "a let gROWTH already"),
        ("let t^op", "prior", "uses a field prior"),
        ("let t^op", "county", "The data has a field county"),
        ("let t^op", "parties", "a table parties"),
        ("let t^op", "index", "meaning of its own"),
        ("{se^at}", "not", "write `not`"),
        ("{se^at}", "share", "a let share"),
        ("{se^at}", "prior", "uses a field prior"),
        ("table par^ties", "cands", "uses a field cands"),
        ("winner.col^our", "hue", "in its table's file"),
        ("{wo^rds", "w", "built in"),
        ("{it^em}", "w", "built in"),
    ],
)
def test_a_name_that_would_change_the_meaning_is_refused(marked, new, message, data):
    with pytest.raises(InputError, match=message):
        renamed(*marked_in(marked), new, data)


@pytest.mark.parametrize(
    ("marked", "line"),
    [
        ("when gr^owth", 5),
        ("{pa^rties[", 2),
        ("winner.col^our", 2),
        ("{se^at}", None),
        ('"par^ties.csv', None),
    ],
)
def test_where_a_name_is_defined(marked, line):
    text, *at = marked_in(marked)
    index = NameIndex({"g": text})
    found = index.definition(index.name_at("g", *at))
    assert (found and found.line) == line


@pytest.mark.parametrize(
    ("marked", "title", "part"),
    [
        ("{wo^rds", "words(x, form?)", "words(21) gives twenty-one"),
        ("when gr^owth", "The let growth, from line 5", "let growth = (turnout - prior) / prior"),
        ("{pa^rties[", "The table parties, from line 2", "Its columns are party, name, colour."),
        ("winner.col^our", "The column colour of the table parties", ""),
        ("other^wise", "The keyword otherwise", "no other rule"),
    ],
)
def test_descriptions(marked, title, part, data):
    text, *at = marked_in(marked)
    found = describe_at(NameIndex({"g": text}), "g", *at, data)
    assert found.title == title and part in found.code + found.note


def test_the_outline_lists_what_is_no_relation():
    entries = outline_entries(NameIndex({"g": GRAMMAR + "say seat, prior"}))
    assert [(each.name, each.span.line) for each in entries] == [
        ("Many", 3),
        ("top", 4),
        ("growth", 5),
        ("share", 6),
        ("winner", 7),
        ("parties", 2),
        ("say", 16),
    ]
