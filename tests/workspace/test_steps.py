"""What the debugger and the Corpus tab are told of conditions, lists and `say`."""

from dataclasses import replace
from pathlib import Path

import pytest

from pcru_studio import Model, Row
from pcru_studio.engine.model.context.naming import Naming, without_repeats
from pcru_studio.engine.progress import no_progress
from pcru_studio.workspace import previews
from pcru_studio.workspace.jobs import generation, sentences
from pcru_studio.workspace.jobs.checking import EditorText, check
from pcru_studio.workspace.jobs.steps import form_before
from tests.support.data_grammars import ACME, ASHFORD, BRIEF, ELECTION, GAME, ROOK, as_row
from tests.support.grammars import grammar


def files(rules):
    return check(EditorText(Path("g.pcru"), (("g.pcru", rules),))).outline.files


def greedy(rules, row, *overrides):
    request = generation.GenerationRequest(row, None, False, 0, ("greedy",), overrides)
    return generation.generate(files(rules), None, request, no_progress).of("greedy")


def choice_of(output, word):
    [at] = [at for at, span in enumerate(output.words) if output.text[slice(*span)] == word]
    return output.choices[output.word_choices[at]]


def forms(output):
    return [form_before(output.text, output.choices, at)[0] for at in range(len(output.choices))]


def test_a_word_that_a_condition_chose_leads_to_its_rule_and_to_those_kept_out():
    choice = choice_of(
        greedy(BRIEF, Row(columns={**ACME.columns, "Revenue": "98", "Prior": "100"})), "fell"
    )
    assert choice.values == ("growth = -0.02",) and len(choice.options) == 1
    assert [(each.right, each.reason) for each in choice.closed] == [
        ("rose {percent(growth, 1)}", "growth > 0 is false: growth = -0.02"),
        ("climbed {percent(growth, 1)}", "growth > 0 is false: growth = -0.02"),
        ("came", "another rule applies"),
    ]


def test_a_condition_has_the_values_of_its_own_item_and_arguments():
    choice = choice_of(greedy(ELECTION, as_row(ASHFORD)), "trailed")
    assert (choice.values, choice.item) == (("votes = 77",), "item 3 of 3")
    rules = "input json -> S\nS -> T({a + 1})\nT(Int) when Int > a -> more"
    assert choice_of(greedy(rules, as_row({"a": 1})), "more").values == ("Int = 2", "a = 1")


@pytest.mark.parametrize(("rules", "data"), [(ELECTION, ASHFORD), (GAME, ROOK)])
def test_every_override_changes_its_own_choice_and_none_before_it(rules, data):
    before, tried = greedy(rules, as_row(data)), 0
    for at, choice in enumerate(before.choices):
        for option in choice.options:
            forced = generation.Override("greedy", choice.place, option.rule)
            taken = [each.rule for each in greedy(rules, as_row(data), forced).choices]
            assert taken[: at + 1] == [*(each.rule for each in before.choices[:at]), option.rule]
            tried += option != choice.taken
    assert tried >= 2


def test_the_sentential_form_has_a_symbol_for_each_item():
    rules = "input json -> S\nS -> {list a: T} End\nT -> {item} U\nU -> u\nEnd -> end"
    assert forms(greedy(rules, as_row({"a": ["x", "y"]}))) == [
        "S",
        "T and T End",
        "x U and T End",
        "x u and T End",
        "x u and y U End",
        "x u and y u End",
    ]


def test_the_sentential_form_keeps_a_rest_until_its_turn_comes():
    rules = (
        "input json -> S\nsay a, b, c\nS -> Open {rest: D too} End\n"
        "Open -> {a}\nD -> {b} | {c}\nEnd -> end"
    )
    assert forms(greedy(rules, as_row({"a": 1, "b": 2, "c": 3}))) == [
        "S",
        "Open {rest: D too} End",
        "1 D too {rest: D too} End",
        "1 2 too D too End",
        "1 2 too 3 too End",
    ]


def test_a_documents_words_and_length_leave_out_its_markup():
    output = greedy(
        'output html\ninput json -> S\nS -> "<p class=a>" {a} "</p><p>b</p>"', as_row({"a": "A&B"})
    )
    assert (output.words_of(output.choices[0].stretch), output.length) == ("A&B b", 2)


def test_a_rule_that_reads_fields_is_sampled_from_rows():
    rule = "Moved when growth > 0 -> rose {percent(growth, 1)}"
    _, shown = previews.sample(files(BRIEF), None, rule, [ACME], ACME)
    assert "“rose 12.4%”" in shown and "came" not in shown.lower()
    assert "for some rows" in shown
    assert "for a made-up input" in previews.sample(files(BRIEF), None, rule, [], ACME)[1]


def parsed(rules, row, text, raw=False):
    row = replace(row, text=text)
    return sentences.parse(files(rules), row, raw, 0, sentences.UNFILTERED, None)


def test_a_near_miss_names_the_condition_that_kept_its_rule_out():
    failure = parsed(BRIEF, ACME, "Revenue at Acme fell 12.4% to $1.23 billion").failure
    assert failure.misses == (
        (
            "Moved when growth < 0 -> fell {percent(-growth, 1)}",
            "growth < 0 is false: growth = 0.124",
        ),
    )


def test_a_near_miss_in_a_list_is_about_its_item():
    text = "Ashford Blues won by 9,224 of 27,541 votes. Blues took 18,344 Reds trailed"
    [(rule, why)] = parsed(ELECTION, as_row(ASHFORD), text).failure.misses
    assert "trailed" in rule and why == "votes < 1000 is false: votes = 9120"


def test_a_text_that_leaves_out_a_say_field_names_it():
    text = "Rook is a puzzle game. It came out in 2011. It runs on Linux. Enjoy."
    assert parsed(GAME, as_row(ROOK), text).failure.unsaid == ("maker",)


def test_an_expected_value_is_named_by_its_expression():
    wrong = "Revenue at Acme rose 12.5% to $1.23 billion"
    assert parsed(BRIEF, ACME, wrong).failure.expected == ("“12.4%” for {percent(growth, 1)}",)
    rules = "input json -> S\nS -> up {percent(a)}"
    assert parsed(rules, Row(), "up lots", raw=True).failure.expected == (
        "a value for {percent(a)}",
    )


@pytest.mark.parametrize(("rules", "data"), [(ELECTION, ASHFORD), (GAME, ROOK)])
@pytest.mark.parametrize("ending", ["", " oddly"])
def test_a_tree_has_only_the_authors_nonterminals(rules, data, ending):
    text = Model(grammar(rules)).generate(as_row(data)) + ending
    names = {node.label for node in parsed(rules, as_row(data), text).nodes if node.rule}
    assert names and names <= set(grammar(rules).relations)


@pytest.mark.parametrize(
    ("feature", "shown"),
    [
        ("argument 1 < 10", "home.goals - awayGoals < 10"),
        ("home_goals ≥ 2", "home.goals ≥ 2"),
        ("awaygoals ≠ previous.awaygoals", "awayGoals ≠ previous.awayGoals"),
        ("price_(£) is whole", "price is a whole number"),
        ("item.name = awaygoals", "item.name = awaygoals"),
        ("-price < 0", "-price < 0"),
        ("it follows S -> awaygoals", "it follows S -> awaygoals"),
    ],
)
def test_a_reason_has_the_grammars_spelling_of_a_field(feature, shown):
    rules = "input json -> S\nS -> T({home.goals - awayGoals}) {price}\nT(Int) -> {Int}"
    assert Naming(grammar(rules)).shown("T", feature) == shown


def test_one_threshold_is_given_for_a_field():
    reasons = ["goals < 10", "goals < 11", "goals ≥ 2", "cards < 10"]
    assert [*without_repeats(reasons)] == ["goals < 10", "goals ≥ 2", "cards < 10"]
