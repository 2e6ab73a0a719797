"""Guarantees, against the texts that brute force lists."""

import json
from functools import cache
from random import Random

import pytest

from pcru_studio import Row, expand
from pcru_studio.authoring.expectations import (
    Expectation,
    dump_expectations,
    read_expectations,
    try_all,
)
from pcru_studio.authoring.guarantees.guarantee import Guarantee
from pcru_studio.authoring.guarantees.proving import prove
from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.loading import load_text
from pcru_studio.engine.writing.matched import matched_text
from tests.support.data_brute_force import FIELDS, RandomDataGrammar, TooManyError, data_cases


def verdict(rules, *inputs, **claim):
    guarantee = Guarantee(**claim)
    rows = [Row(input=each) for each in inputs]
    return prove(load_text(rules).require(), [guarantee], rows)[guarantee]


@cache
def keys(text, markup):
    plain = matched_text(text, markup)[0].translate(str.maketrans("«»", '""'))
    return "\0" + "\0".join(match_keys(plain)) + "\0"


def has(text, phrase, markup=""):
    return keys(phrase, markup) in keys(text, markup)


def test_never_says_agrees_with_brute_force_on_random_data_grammars():
    random, outcomes = Random(0), []
    for grammar, data, _, derivations in data_cases(150):
        if not (loaded := load_text(grammar.text).grammar) or not derivations:
            continue
        words = [word for each in derivations for word in each.words] or ["u"]
        phrases = {" ".join(random.choices(words, k=random.randint(1, 3))) for _ in range(5)}
        verdicts = prove(loaded, [Guarantee(each) for each in phrases], [Row(input=data)])
        for guarantee, found in verdicts.items():
            saying = {d.text for d in derivations if has(d.text, guarantee.never_says)}
            assert found.passed == (not saying), (grammar.text, data, guarantee)
            assert found.passed or found.counterexample.text in saying
            outcomes.append(found.passed)
    assert min(outcomes.count(True), outcomes.count(False)) > 100


def fields_said(grammar, derivation):
    """From the rules that were chosen, for a grammar with no lists or arguments."""
    rules = [grammar.rules[at] for at in derivation.choices if isinstance(at, int)]
    printed = {item[1] for rule in rules for item in rule.right if item[0] == "field"}
    return printed | {name for rule in rules if rule.right for name, _ in rule.says}


def test_always_says_agrees_with_brute_force_on_random_data_grammars():
    outcomes = []
    for grammar in map(RandomDataGrammar, range(3_000)):
        if any(grammar.has_argument) or " xs" in grammar.text:
            continue
        data = json.dumps(record := grammar.record())
        try:
            derivations = grammar.derivations(record)
        except TooManyError:
            continue
        if not (derivations and (loaded := load_text(grammar.text).grammar)):
            continue
        guarantees = [Guarantee(always_says=name) for name in FIELDS if name in record]
        for guarantee, found in prove(loaded, guarantees, [Row(input=data)]).items():
            name = guarantee.always_says
            silent = {d.text for d in derivations if name not in fields_said(grammar, d)}
            assert found.passed == (not silent), (grammar.text, data, name)
            assert found.passed or found.counterexample.text in silent
            outcomes.append(found.passed)
    assert min(outcomes.count(True), outcomes.count(False)) > 20


WORDS = [
    *("a", "an", "apple", "pear", "hour", "un", "able", "h", "our", "le", "y", "is", '"is a"'),
    *(r'"\b"', r'"\b"', r'"\bs"', ",", ".", "!", "-", '"("', r'"\""', "1", "000", "5", "n't"),
    *("{x}", "{x}", '"{x} is"', '"<b>"', '"</b>"', '"<li>"', '""'),
]
SETTINGS = ["output a_an", "output sentence_case, a_an", "language fr", "language es", ""]


@pytest.mark.parametrize("seed", range(2))
def test_never_says_is_about_the_text_as_it_is_written(seed):
    """Joined words, a and an, elision, dropped marks and markup, across rule boundaries."""
    random, outcomes = Random(seed), []
    for _ in range(25):
        settings = random.choice([*SETTINGS, "output html, a_an"])
        markup = "html" * ("html" in settings)
        lines = [settings, "input json -> S", "S -> A B C A"]
        for name in "ABC":
            rights = (" ".join(random.choices(WORDS, k=random.randint(1, 2))) for _ in range(3))
            lines.append(f"{name} -> {' | '.join(rights)}")
        value = random.choice(
            ["Island Inc.", "apple", "big pear", "15", "an hour", "Unable", "1,000", "2,345.5"]
        )
        rules, data = "\n".join(lines), json.dumps({"x": value})
        loaded = load_text(rules).require()
        written = list(expand(loaded, data).realisations())
        runs = [match_keys(matched_text(text, markup)[0]) for text in written]
        pool = [key for run in runs for key in run] + ["a", "an", "able", "le", "y", ","]
        phrases = {" ".join(random.choices(pool, k=random.randint(1, 2))) for _ in range(8)}
        for run in filter(None, random.choices(runs, k=8)):
            at = random.randrange(len(run))
            phrases.add(" ".join(run[at : at + random.randint(1, 3)]))
        guarantees = [Guarantee(phrase) for phrase in sorted(phrases)]
        verdicts = prove(loaded, guarantees, [Row(input=data)])
        for guarantee, found in verdicts.items():
            saying = [text for text in written if has(text, guarantee.never_says, markup)]
            assert found.passed == (not saying), (rules, data, guarantee, saying[:1])
            assert found.passed or found.counterexample.text in saying
            outcomes.append(found.passed)
    assert min(outcomes.count(True), outcomes.count(False)) > 50


@pytest.mark.parametrize("phrase", ["an", "a big", "is pear", "low", "one", "2 in"])
@pytest.mark.parametrize(
    "rules",
    [
        "input json -> S\nS when k > 1 -> is a {x} | {k} in {x}\nS otherwise -> low is {x}",
        "type Many = 2..\ninput json -> S(x, k)\nS(Text, Many) -> {Many} in a {Text}\n"
        'S(Text, 1) -> one is {Text}\nS("Hourly", 0) -> low',
    ],
)
def test_inputs_that_share_a_proof_are_counted_as_if_each_had_its_own(rules, phrase):
    loaded = load_text("output a_an\n" + rules).require()
    values = ["apple", "Hourly", "unit 8", "big pear", "pear", "bigger", "1800", "1700", "Low"]
    inputs = [json.dumps({"x": x, "k": n}) for x in values for n in (1, 2, 3)]
    saying = [d for d in inputs if any(has(t, phrase) for t in expand(loaded, d).realisations())]
    found = prove(loaded, [Guarantee(phrase)], [Row(input=d) for d in inputs])[Guarantee(phrase)]
    assert found.reason.startswith(f"{len(saying)} of 27 " if saying else "Proved")


def test_a_phrase_is_found_at_any_depth_of_a_recursion():
    rules = "S -> very S | S indeed | good"
    assert verdict(rules, never_says="very " * 7 + "good indeed indeed").passed is False
    assert verdict(rules, never_says="indeed very").passed
    assert verdict(rules, never_says="good good").passed


PLATFORMS = """
input columns -> Game
let systems = split(platforms, "|")
Game  -> {name} is Where {systems} Year
Where -> out on | available exclusively for
Year  -> from {year} | ""
"""
GAMES = "name=Rook, platforms=PC, year=2011", "name=Wren, platforms=PC|Mac"


def test_a_failure_has_the_input_a_text_and_the_rule():
    found = verdict(PLATFORMS, *GAMES, never_says="Exclusively", when="count(systems) > 1")
    row, text, rule, _ = found.counterexample
    assert (row.input, text) == (GAMES[1], "Wren is available exclusively for PC and Mac")
    assert rule == "Where -> available exclusively for"
    assert not found.passed
    assert all(part in found.reason for part in ("1 of 1 input", row.input, text, rule))


def test_a_condition_in_the_rule_mends_it_and_the_verdict_says_what_is_not_proved():
    mended = PLATFORMS.replace("| available", "\nWhere when count(systems) = 1 -> available")
    found = verdict(mended, *GAMES, "year=1", never_says="exclusively", when="count(systems) != 1")
    assert found.passed
    assert "of 1 input where" in found.reason
    assert "no text for 1 input" in found.reason
    assert "not proved for inputs outside" in found.reason


def test_always_says_names_the_rule_that_passes_over_the_field():
    assert verdict(PLATFORMS, *GAMES, always_says="platforms").passed
    found = verdict(PLATFORMS, *GAMES, always_says="Year")
    assert found.counterexample[1:3] == ("Rook is out on PC", 'Year -> ""')


ARGUMENTS = """
type Many = 2..
input columns -> Result(home, away)
Result(Int1, Int2) -> Goals(Int1) to Against(Int2)
Goals(1)     -> one goal
Goals(Many)  -> {Many} goals
Against(Int) -> {Int} | some Verb(Int)
Verb(1)      -> is
Verb(Many)   -> are
"""


@pytest.mark.parametrize("data", ["home=1, away=2", "home=2, away=2"])
@pytest.mark.parametrize("say", ["", "say home"])
def test_an_argument_is_followed_to_the_rule_that_is_chosen_for_it(data, say):
    assert verdict(ARGUMENTS + say, data, always_says="home").passed
    assert verdict(ARGUMENTS + say, data, always_says="away").counterexample.text.endswith("are")


def test_every_record_of_an_input_must_say_the_field():
    rules = "input json -> S\nS when n > 1 -> {n}\nS otherwise -> little"
    assert verdict(rules, '[{"n": 2}, {"n": 3}]', always_says="n").passed
    assert not verdict(rules, '[{"n": 2}, {"n": 1}]', always_says="n").passed
    assert verdict(rules, '[{"n": 2}, {"n": 1}]', always_says="n", when="n > 1").passed


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ({"always_says": "yaer"}, "No input has a field yaer. Did you mean year?"),
        ({"never_says": "x", "when": "yaer > 1"}, "No input has a field yaer"),
        ({"never_says": "x", "when": "year >"}, "cannot be read"),
        ({"never_says": "x", "when": "name > 1"}, "cannot be decided for 2 inputs"),
    ],
)
def test_a_guarantee_that_cannot_be_tried_fails(claim, reason):
    found = verdict(PLATFORMS, *GAMES, **claim)
    assert not found.passed
    assert reason in found.reason


def test_nothing_is_called_proved_without_an_input():
    assert not verdict(PLATFORMS, never_says="x").passed
    found = verdict(PLATFORMS, *GAMES, never_says="x", when="year > 3000")
    assert found.is_weak
    assert found.reason.startswith("Nothing is proved")


@pytest.mark.parametrize("data", ["", GAMES[1]])
def test_a_never_that_was_meant_for_words_is_not_shown_as_proof(data):
    expectation = Expectation(data, "exclusively", must=False)
    found = try_all(load_text(PLATFORMS).require(), [expectation], [])[expectation]
    assert found.passed
    assert found.is_weak
    assert "use never_says" in found.reason


def test_guarantees_are_stored_among_the_expectations():
    own = Guarantee("x", when="a > 1", note="Why"), Expectation("a=1", "x"), Guarantee("", "a")
    assert read_expectations({"expectation": dump_expectations(own)}) == own


@pytest.mark.parametrize(
    "table",
    [
        {"never_says": "x", "input": "a=1"},
        {"never_says": "x", "always_says": "a"},
        {"never_says": " "},
        {"never": "x", "when": "a > 1"},
    ],
)
def test_a_muddled_table_is_refused(table):
    with pytest.raises(FileError, match="Expectation 1"):
        read_expectations({"expectation": [table]})
