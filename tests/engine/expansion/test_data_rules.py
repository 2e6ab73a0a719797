"""Conditions, lists and `say`, in the cases that random grammars do not reach."""

import json
from itertools import islice
from random import Random

import pytest

from pcru_studio import Model, Row, parse, train
from pcru_studio.engine.errors import LimitError, NoRealisationError
from pcru_studio.engine.expansion.example_input import example_input
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.model.rule_table import rule_table
from pcru_studio.engine.treebank.diagnosis import Diagnoser
from pcru_studio.engine.treebank.refresh import refresh
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.benchmarks.data_rules import LIST, say_grammar

TABLE = "key,noun\nbag,Tasche\ntent,großes Zelt\n"


def grammar(rules):
    head = "" if "input " in rules else "input json -> S\n"
    return load_sources({"g.pcru": head + rules, "t.csv": TABLE}).require()


def texts(rules, record, most=20):
    """An input's texts, each of which must parse back."""
    model, data = Model(grammar(rules)), json.dumps(record)
    found = list(islice(model.expander.expand(model.form(data)).realisations(), most))
    assert [text for text in found if parse(model.grammar, Row(text, data)).status != "full"] == []
    return found


def failure(rules, record):
    model = Model(grammar(rules))
    return model.expander.attempt(model.form(record))


def test_a_recursion_may_go_through_nested_data():
    rules = 'S -> {name} Parts\nParts -> "(" {list parts: S} ")"\nParts otherwise -> ""'
    record = {"name": "z"}
    for _ in range(60):
        record = {"name": "a", "parts": [record]}
    assert texts(rules, record) == ["a (" * 60 + "z" + ")" * 60]


def test_a_recursion_through_otherwise_ends():
    rules = "S -> Stars({n})\nStars(0) -> end\nStars(Int) otherwise -> x Stars({Int - 1})"
    assert texts(rules, {"n": 3}) == ["x x x end"]


def test_a_recursion_that_never_ends_is_refused(monkeypatch):
    monkeypatch.setattr("pcru_studio.engine.expansion.data_rules.MAX_COMPUTED", 500)
    rules = grammar("S -> Up({n})\nUp(Int) -> Up({Int + 1}) x")
    assert "over the limit" in parse(rules, Row("x", '{"n": 1}')).problem
    with pytest.raises(LimitError, match="Does its recursion end"):
        Model(rules).generate({"n": 1})


def test_a_free_variable_may_be_tested_and_formatted():
    rules = "type N = 1..4\nS when N > n -> {words(N)} T(N)\nT(3) -> c\nT(N) otherwise -> d"
    assert sorted(texts(rules, {"n": 2})) == ["four d", "three c"]
    parser = Treebanker(grammar(rules))
    counts = [parser.count(Row(text, '{"n": 2}')) for text in ("four d", "three d", "two d")]
    assert counts == [1, 0, 0]


def test_the_items_of_a_list_agree_on_a_variable():
    rules = "type F = a | b\nS -> {each xs: T(F)}\nT(a) -> p\nT(b) -> q"
    assert sorted(texts(rules, {"xs": [1, 2]})) == ["p p", "q q"]
    assert not Treebanker(grammar(rules)).derives(Row("p q", '{"xs": [1, 2]}'))


def test_a_long_list_is_written_in_every_mode_and_parses_back():
    model = Model(grammar(LIST))
    data = json.dumps({"parties": [{"name": f"p{n}", "votes": n} for n in range(1_000)]})
    for mode in MODES:
        text = model.generate(data, mode)
        assert [w for w in text.split() if w[0] == "p"] == [f"p{n}" for n in reversed(range(1_000))]
    assert Treebanker(model.grammar).count(Row(text, data)) == 1


@pytest.mark.parametrize(("share", "growth"), [(0, 2.2), (1, 4.2)])
def test_the_forest_of_say_grows_no_faster_than_the_square_of_its_fields(share, growth):
    sizes = []
    for size in 30, 60:
        model = Model(say_grammar(size, size * share or 3))
        sizes.append(
            len(model.expander.expand(model.form({f"f{n}": n for n in range(size)})).space.steps)
        )
    assert sizes[1] < growth * sizes[0]


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [
        ("S -> S D | D\nD -> {a} | {b}", ["1 2", "2 1"]),
        ("S -> {words(a)} {a} {b * 10}", ["one 1 20"]),
        ("S -> {a} {b} {a + b}", ["1 2 3"]),
        ("S says a -> T T {b}\nT -> {a}", ["1 1 2"]),
        (
            "S -> T({a}) U({b}) {b}\nT(1) -> once\nT(Int) when Int > 1 -> {Int}\nU(Int) -> u",
            ["once u 2"],
        ),
        ("S -> {rest: D} .\nD -> {a}\nD otherwise -> also {a} | also {b}", ["1 also 2."]),
        ('S -> {rest: "<" D ">"} E\nD -> {a} | {b}\nE -> {a}', ["< 2 > 1"]),
        ('S -> x {rest: D}\nD says a = 1 -> ""\nD -> {b}', ["x 2"]),
        ("input json -> {a} S(b)\nS(Int) -> {Int} {rest: D}\nD -> {a} | {b}", ["1 2"]),
        ("let c = number(a, 1)\nS -> {c} {rest: D}\nD -> {a} | {b}", ["1.0 2"]),
    ],
)
def test_what_counts_as_saying_a_field(rules, wanted):
    assert sorted(texts("say a, b\n" + rules, {"a": 1, "b": 2})) == wanted


def test_many_fields_that_are_said_in_no_words_parse_at_once():
    names = [f"f{n}" for n in range(40)]
    rules = f"say {', '.join(names)}\nS -> x {{rest: D}}\n"
    rules += "".join(f'D says {name} -> "" | no {name}\n' for name in names)
    data = json.dumps(dict.fromkeys(names, 1))
    assert Treebanker(grammar(rules)).count(Row("x no f30 no f2", data)) == 1


def test_each_record_says_its_own_fields():
    rules = "say a, b\nS -> {rest: D} .\nD -> {a} | {b}"
    records = [{"a": 1, "b": 2}, {"b": 3}]
    assert texts(rules, records) == ["1 2. 3."]
    assert [c.record for c in Model(grammar(rules)).realise(records).choices] == [0, 0, 0, 1, 1]
    assert not Treebanker(grammar(rules)).derives(Row("1. 2 3.", json.dumps(records)))


@pytest.mark.parametrize(
    ("rules", "field", "cause"),
    [
        ('S -> {rest: D}\nD -> {a} | {c}\nD says b = "yes" -> y', "b", 'no rule can say b = "no"'),
        ("S -> {a} {b} {c} T\nT -> {c}", "c", "the rules say c = 3 more than once"),
        ("S -> {rest: D}\nD -> {a} {b} | {b} {c}", "c", "no way to say c = 3 fits"),
    ],
)
def test_an_input_that_cannot_be_said_in_full_names_the_field(rules, field, cause):
    found = failure("say a, b, c\n" + rules, {"a": 1, "b": "no", "c": 3})
    assert found.field == field and cause in found.message and found.candidates


def test_a_recursion_that_say_cannot_follow_is_refused():
    with pytest.raises(LimitError, match="recur at its end"):
        texts("say a, b\nS -> S D | D\nD -> {a} | {b} | x", {"a": 1, "b": 2})


GROWTH = """
let growth = (now - prior) / prior
S -> sales Moved
Moved when growth > 0 -> rose
Moved when has(now) and growth < 0 -> fell
"""


def test_a_false_condition_is_explained_by_its_values():
    [_, moved] = Model(grammar(GROWTH)).realise({"now": 98, "prior": 100}, with_closed=True).choices
    assert [each.reason for each in moved.closed] == ["growth > 0 is false: growth = -0.02"]
    found = failure(GROWTH, {"now": 98, "prior": 0})
    assert found.symbol == "Moved" and [step.symbol for step in found.path] == ["S"]
    assert found.candidates[1].reason == (
        "growth < 0 is false: growth is missing, as (now - prior) / prior divides by zero"
    )


@pytest.mark.parametrize(
    "rules",
    [
        "S -> {t[k].noun}",
        'S -> {t[["bag", k]].noun}',
        "let w = t[k]\nS -> T({w.noun})\nT(Text) -> {Text}",
        "say k\nlet w = t[k]\nS -> x {rest: T}\nT -> {w.noun}",
    ],
)
def test_a_key_that_a_table_lacks_is_named(rules):
    with pytest.raises(NoRealisationError, match='the table t has no row for "hat"'):
        texts(f'table t = "t.csv"\n{rules}', {"k": "hat"})


def test_rows_of_one_batch_are_sampled_apart():
    model = Model(grammar("S -> {a} T\nT -> x | y"))
    assert {model.generate({"a": n}, "random")[-1] for n in range(30)} == {"x", "y"}


@pytest.mark.parametrize(
    ("right", "fitting", "others"),
    [
        ("{number(x, 2)} km", ["1,234.50 km", "-3.00 km"], ["many km", "3 4 5 x km"]),
        ("{number(x, 0)}", ["1,234"], ["2.5", "two"]),
        ('"{percent(x, 1)}"', ["12.4%", "-1,200.0 %"], ["12.4"]),
        ('{money(x, "EUR")}', ["€49.90", "-€5.00"], ["$49.90"]),
        ("{compact(x, 2)}", ["1.23 billion", "12"], ["1.23 bananas"]),
        ("{words(x)}", ["twenty-one", "three million four thousand"], ["21", "banana"]),
        ("{ordinal(x)} {ordinal_words(x)}", ["22nd third"], ["22 third", "22nd three"]),
        ("on {date(x)}", ["on May 3, 2020"], ["on 3 May 2020", "on Monday"]),
        ("{t[x].noun}", ["Großes Zelt"], ["Hut"]),
        ("{a - b} {name}", ["-4 any words"], ["any words"]),
        (
            "{list xs: i {count(ys)}}",
            ["i 1", "i 1 and i 2", "i 1, i 2, i 3, and i 4"],
            ["i 1, i 2"],
        ),
        ("T({x})\ntype Many = 2..\nT(Many) -> {words(Many)} goals", ["two goals"], ["one goals"]),
        ("T\nT when a > 1 -> p\nT otherwise -> q", ["p", "q"], ["r"]),
    ],
)
def test_with_no_data_a_function_matches_what_it_could_print(right, fitting, others):
    parser = Treebanker(grammar(f'table t = "t.csv"\nS -> {right}'))
    assert [text for text in fitting + others if parser.derives(Row(text))] == fitting


@pytest.mark.parametrize(
    "language",
    [
        "en_IN",
        "de",
        "de_CH",
        "fr",
        "es",
        "it",
        "cs",
        "ru",
        "ja",
        "zh",
        "ar",
        "he",
        "hi",
        "tr",
        "el",
    ],
)
def test_formats_and_marks_parse_back_in_any_language(language):
    rules = grammar(
        f"language {language}\noutput sentence_case\n"
        'S -> la {name} : "\\"" {number(a, 2)} "\\"" y {percent(a)} , '
        '{money(a, "EUR")} ; '
        '{compact(a, 2)} x {words(k)} x {date(d, "full")} '
        "x {time(d)} x {list xs: {item}} x {a / 8} !"
    )
    for a, k in (1234567.5, 21), (-0.5, 1234), (1000, 0):
        data = json.dumps(
            {"name": "île", "a": a, "k": k, "d": "2026-08-01T14:05", "xs": list("pqi")}
        )
        row = Row(Model(rules).generate(data), data)
        assert [parse(rules, row, raw=raw).status for raw in (False, True)] == ["full"] * 2, (
            row.text
        )


@pytest.mark.parametrize(
    "rules",
    [
        "S -> {words(n)} goals | {n} goals",
        "S -> N({n}) goals\nN(Int) -> {words(Int)} | {Int}",
        "S -> {each ns: N} goals\nN -> Words | {item}\nWords -> {words(item)}",
        "let m = n + 0\nS -> N goals\nN -> {number(m)} | {words(m)}",
    ],
)
@pytest.mark.parametrize("turn", [10, 13])
def test_the_context_decision_maker_learns_which_numbers_are_written_in_words(rules, turn):
    names = [
        "zero",
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "eleven",
        "twelve",
    ]

    def row(n):
        return Row(f"{names[n] if n < turn else n} goals", json.dumps({"n": n, "ns": [n]}))

    random, unseen = Random(0), [4, 7, 17, 45, 250]
    numbers = (random.choice([random.randint(0, 15), random.randint(0, 120)]) for _ in range(200))
    model = train(
        grammar(rules), [row(n) for n in numbers if n not in unseen], decision_maker="context"
    )
    for wanted in map(row, [*unseen, turn - 1, turn]):
        assert model.generate(wanted.input) == wanted.text


def test_a_plain_corpus_trains_a_grammar_with_markup():
    rules = grammar('output html\nS -> "<p><b>" {a} "</b>" V "</p>"\nV -> wins | "<i>leads</i>"')
    model = train(rules, [Row("R&D <b> leads", '{"a": "R&D <b>"}'), Row("x leads", '{"a": "x"}')])
    assert model.training.full == 2
    assert {model.generate({"a": "y"}, m) for m in ("greedy", "ngram")} == {
        "<p><b>y</b> <i>leads</i></p>"
    }


@pytest.mark.parametrize(
    "edit",
    [
        ("> 0", "> 5"),
        ("a * 2", "a * 3"),
        ("T otherwise", "T when a = 0 -> z\nT otherwise"),
        ("say a", "say a, b"),
    ],
)
def test_after_an_edit_the_kept_parses_are_what_parsing_afresh_gives(edit):
    rules = "say a\nlet c = a * 2\nS -> {c} T\nT when a > 0 -> up\nT otherwise -> flat"
    old, new = grammar(rules), grammar(rules.replace(*edit))
    rows = [
        Row(text, json.dumps({"a": a, "b": 1}))
        for a, text in [(1, "2 up"), (0, "0 flat"), (1, "3 up")]
    ]
    before, after = Treebanker(old).summaries(rows), Treebanker(new).summaries(rows)
    assert before != after and refresh(Treebanker(new), old, rows, before) == after


@pytest.mark.parametrize(
    ("text", "cause", "unsaid"),
    [("p 1", "unsaid", ("b",)), ("p 1 zz 2", "words", ()), ("p 1 q 3", "data", ())],
)
def test_why_a_row_fails(text, cause, unsaid):
    diagnoser = Diagnoser(Treebanker(grammar("say a, b\nS -> {rest: D}\nD -> p {a} | q {b}")))
    row = Row(text, '{"a": 1, "b": 2}')
    assert (diagnoser.cause(row, False), diagnoser.diagnose(row, False).unsaid) == (cause, unsaid)


@pytest.mark.parametrize("reader", ["json", "columns", "slots"])
@pytest.mark.parametrize(
    "rules",
    [
        GROWTH,
        LIST.replace("input json -> Result\nResult", "S"),
        'table t = "t.csv"\nlet w = t[k]\nS when on and x = "y" -> {w.noun} {date(d)} {home.town}',
        "S -> {each a: {name} {list b: {item}}} {list(c)}",
    ],
)
def test_the_example_input_has_a_text(rules, reader):
    model = Model(grammar(f"input {reader} -> S\n{rules}"))
    assert model.generate(example_input(model.grammar))


def test_the_rules_of_a_rest_are_shown_as_rivals_only_if_they_say_the_same_field():
    model = Model(grammar("say a, b\nS -> {rest: D}\nD -> p {a} | q {a} | {b}"))
    assert [each.probability for each in rule_table(model.counts)] == [1, 0.5, 0.5, 1]


def test_a_list_of_which_nothing_is_printed_is_not_said():
    rules = 'say a\nS -> hi {each a where item = "z": {item}}'
    assert texts(rules, {"a": ["p", "z"]}) == ["hi z"]
    assert failure(rules, {"a": ["p"]}).field == "a"


def test_a_failing_row_is_diagnosed_where_say_meets_otherwise():
    rules = grammar("say a\nS -> hi {rest: D}\nD -> it is {a}\nD otherwise -> just {a}")
    assert Diagnoser(Treebanker(rules)).cause(Row("hi", '{"a": 4}'), False) == "unsaid"


def test_with_no_data_a_text_is_parsed_as_the_input_line():
    assert Treebanker(grammar("D -> it is {a}\nS -> hi D")).derives(Row("hi it is so"))


def test_with_a_decimal_comma_no_other_number_matches():
    parser = Treebanker(grammar("language de\nS -> {number(a, 2)}"))
    rows = [Row(text, '{"a": 1200.05}') for text in ("1.200,05", "1.200,5", "1.2,05")]
    assert list(map(parser.derives, rows)) == [True, False, False]
