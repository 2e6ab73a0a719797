"""Corrections made from a text, judged by the texts that other rows then get."""

from random import Random

import pytest

from pcru_studio import Model, PcruError, Row, train
from pcru_studio.authoring.corrections.chosen_words import never_say, only_when, prefer
from pcru_studio.authoring.corrections.correction import CorrectedText
from pcru_studio.authoring.corrections.retyping import retype
from pcru_studio.authoring.editing.changes import edited_grammar
from pcru_studio.engine.loading import load_text
from tests.support.grammars import texts

GAMES = """
output sentence_case, a_an
input columns -> Text
let systems = split(platforms, "|")
say name, genre, year, systems, mac

Text    -> Opening {rest: Detail}
Opening -> {name} is a {genre} Year . | {name} , a {genre} game .  # a comment
        | {name} exists .
Year    -> from {year}
Year otherwise -> ""
Detail  -> it is Where {systems} Mac . | the year is {year} .
Where   -> out exclusively on | out on
Mac says mac = "no" -> but not "Mac"
Mac otherwise -> ""
Detail says mac = "yes" -> it is exclusively fun on a "Mac" .
"""
ROOK = "name=Rook, genre=puzzle, platforms=PC, mac=no"
WREN = "name=Wren, genre=action, year=2011, platforms=PC|Xbox"


def shown(rules, data, **options):
    return CorrectedText(Model(load_text(rules).require()), Row(input=data), **options)


def at(text, words):
    return text.text.index(words), text.text.index(words) + len(words)


def applied(text, corrections, which=0):
    return Model(edited_grammar(text.grammar, corrections[which].fix))


def retyped(rules, data, old, new, which=0):
    text = shown(rules, data)
    found = retype(text, *at(text, old), new)
    return applied(text, found, which), found[which]


def test_a_retyped_sentence_is_generalised_and_keeps_its_optional_parts():
    model, made = retyped(GAMES, ROOK, "Rook is a puzzle.", "Rook is a fine puzzle game.")
    assert made.rules == ("Opening -> {name} is a fine {genre} game Year . [instead]",)
    assert model.generate(WREN).startswith("Wren is a fine action game from 2011.")
    assert not any("is a puzzle." in t for t in texts(model.grammar.sources["untitled.pcru"], ROOK))


def test_values_may_move():
    model, _ = retyped(
        GAMES, WREN, "Wren is an action from 2011.", "From 2011 comes Wren (action)."
    )
    assert model.generate(WREN.replace("Wren", "Lark")).startswith("From 2011 comes Lark (action).")


def test_a_name_can_be_said_again():
    model, made = retyped(
        GAMES,
        WREN,
        "It is out exclusively on PC and Xbox.",
        "Wren's out exclusively on PC and Xbox.",
    )
    assert "{again(name)}" in made.rules[0]
    assert model.generate(ROOK).endswith("Rook's out exclusively on PC but not Mac.")


def test_the_words_of_a_condition_keep_that_condition():
    old = "It is out exclusively on PC but not Mac."
    model, made = retyped(GAMES, ROOK, old, "Though not for Macs, it is out exclusively on PC.")
    assert 'says mac = "no"' in made.rules[0]
    assert "Macs" not in model.generate(WREN)
    assert "Though not for Macs, it is" in model.generate(WREN + ", mac=no")


def test_a_reworded_value_is_only_for_that_value():
    model, made = retyped(GAMES, ROOK, "Rook is a puzzle.", "Rook is a brain-teaser.")
    assert 'says genre = "puzzle"' in made.rules[0]
    assert model.generate("name=Lark, genre=puzzle") == "Lark is a brain-teaser."
    assert model.generate("name=Lark, genre=racer") == "Lark is a racer."


def test_a_field_of_the_row_can_be_brought_in_with_a_format():
    rules = "input columns -> S\nS -> {name} won ."
    model, _ = retyped(rules, "name=Al, goals=3, fit=no", "Al won.", "Al won by three, no less.")
    assert model.generate("name=Bo, goals=2, fit=yes") == "Bo won by two, no less."
    assert model.generate("name=Bo") == "Bo won."


def test_a_change_inside_a_list_holds_for_every_item():
    rules = 'input columns -> S\nS -> by {list split(xs, "|"): old {item}} .'
    model, _ = retyped(rules, "xs=Al", "by old Al.", "by young Al.")
    assert model.generate("xs=Bo|Cy") == "by young Bo and young Cy."


def test_a_rule_chosen_by_its_argument_is_written_out_only_for_that_argument():
    rules = """type Many = 2..
    input columns -> S(name, goals)
    S(Text, Int) -> {Text} got Goals(Int) .
    Goals(1) -> one goal
    Goals(Many) -> {Many} goals"""
    model, _ = retyped(rules, "name=Al, goals=1", "Al got one goal.", "A lone goal for Al.")
    assert model.generate("name=Bo, goals=1") == "A lone goal for Bo."
    assert model.generate("name=Bo, goals=2") == "Bo got 2 goals."


def test_a_shared_rule_is_changed_only_on_request():
    rules = """input columns -> S
    S when n > 1 -> games That .
    S otherwise -> a game That .
    That -> that was good"""
    sentence = "games that was good.", "games that were good."
    assert retyped(rules, "n=2", *sentence)[0].generate("n=1") == "a game that was good."
    assert retyped(rules, "n=2", *sentence, which=1)[0].generate("n=1") == "a game that were good."


def test_a_second_correction_changes_the_first():
    model, _ = retyped(GAMES, ROOK, "Rook is a puzzle.", "Rook is a puzzle gaem.")
    source = model.grammar.sources["untitled.pcru"]
    model, _ = retyped(source, ROOK, "Rook is a puzzle gaem.", "Rook is a puzzle game.")
    source = model.grammar.sources["untitled.pcru"]
    assert (source.count("[instead]"), "gaem" in source, "# a comment" in source) == (
        1,
        False,
        True,
    )


def test_a_sentence_that_drops_a_field_of_the_say_line_is_refused():
    text = shown(GAMES, ROOK)
    with pytest.raises(PcruError, match="say line"):
        retype(text, *at(text, "Rook is a puzzle."), "Is a puzzle.")


def test_any_retyping_is_written_as_typed():
    random = Random(0)
    extras = [
        "Big",
        "e.g.",
        "#1",
        "(so)",
        "{x}",
        "50%",
        "A|B",
        "it's",
        "—",
        '"hi"',
        "x-ray",
        "->",
        "/",
    ]
    rules = "input columns -> S\nS -> {a} saw T at {b} , twice .\nT -> the {c} | a bird"
    text = shown(rules, "a=Al, b=noon, c=big cat")
    for _ in range(60):
        words = text.text.split()
        for _ in range(random.randint(1, 3)):
            words.insert(random.randrange(len(words) + 1), random.choice(extras))
        typed = " ".join(words)
        assert applied(text, retype(text, 0, len(text.text), typed)).generate(text.row) == typed


def test_a_correction_outlasts_retraining_on_the_old_wording():
    rows = [Row("Rook is a puzzle.", "name=Rook, genre=puzzle")] * 20
    rows += [Row("Rook, a puzzle game.", "name=Rook, genre=puzzle")] * 9
    model, _ = retyped(GAMES, ROOK, "Rook is a puzzle.", "Rook is a puzzle game.")
    trained = train(model.grammar, rows, decision_maker="context")
    assert trained.generate("name=Lark, genre=word") == "Lark is a word game."
    assert trained.training.full == len(rows)


def source(model):
    return model.grammar.sources["untitled.pcru"]


def test_never_say_reaches_every_rule_with_the_words_or_only_this_one():
    text = shown(GAMES, ROOK)
    found = never_say(text, *at(text, "exclusively"))
    assert [each.title for each in found] == [
        "All 2 rules with these words",
        "Only the rule of this text",
    ]
    assert not any("exclusively" in each for each in texts(source(applied(text, found)), ROOK))
    assert "exclusively fun" in applied(text, found, 1).generate("name=A, mac=yes")


def test_only_when_leaves_the_other_alternatives_alone():
    text = shown(GAMES, WREN)
    model = applied(text, only_when(text, *at(text, "out exclusively"), "count(systems)=1"))
    assert model.generate(WREN).endswith("It is out on PC and Xbox.")
    assert {"exclusively" in each for each in texts(source(model), ROOK)} == {True, False}
    with pytest.raises(PcruError, match="cannot be read"):
        only_when(text, *at(text, "out"), "count(")


@pytest.mark.parametrize("word", "abcd")
def test_a_condition_can_be_put_on_any_alternative_of_a_statement(word):
    rules = "input columns -> S\nS when n > 0 or n < -5\n  -> a | b  # why\n  | c | d"
    text = next(
        t for seed in range(99) if (t := shown(rules, "n=1", mode="random", seed=seed)).text == word
    )
    edited = source(applied(text, only_when(text, 0, 1, "n != 1")))
    assert sorted(texts(edited, "n=1")) == sorted({*"abcd"} - {word})
    assert sorted(texts(edited, "n=2")) == [*"abcd"]
    assert "# why" in edited
    edited = source(applied(text, retype(text, 0, 1, "z")))
    assert sorted(texts(edited, "n=1")) == sorted({*"abcdz"} - {word})


def test_prefer_makes_a_rare_wording_the_one_that_is_said():
    drawn = (shown(GAMES, ROOK, mode="random", seed=seed) for seed in range(99))
    text = next(each for each in drawn if "is out on" in each.text)
    model = applied(text, prefer(text, *at(text, "out on")))
    assert model.generate(WREN).endswith("It is out on PC and Xbox.")
    with pytest.raises(PcruError, match="nothing to prefer"):
        prefer(shown("S -> only this", "S"), 0, 4)


def test_a_retyping_may_have_a_condition_which_must_hold_for_its_row():
    text, old = shown(GAMES, WREN), "It is out exclusively on PC and Xbox."
    found = retype(text, *at(text, old), "It is out on both PC and Xbox.", "count(systems) = 2")
    assert "both" in applied(text, found).generate(WREN)
    assert "exclusively on PC" in applied(text, found).generate(ROOK)
    with pytest.raises(PcruError, match="does not hold"):
        retype(text, *at(text, old), "It is on PC and Xbox.", "count(systems) = 1")


def test_an_optional_part_that_would_double_a_typed_word_is_left_to_the_old_rule():
    rules = GAMES.replace("Year    -> from", "Year    -> game from")
    model, _ = retyped(rules, ROOK, "Rook is a puzzle.", "Rook is a puzzle game.")
    assert "game game" not in model.generate(WREN)
    assert "2011" in model.generate(WREN)


def test_sentences_can_be_joined_for_rows_of_the_same_kind_with_the_same_fields():
    rules = """output sentence_case
    input columns -> Text
    say rating, mac, year
    Text when act = "greet" -> hello .
    Text otherwise -> {rest: Plain}
    Plain -> the rating is {rating} . | the year is {year} .
    Plain says mac = "yes" -> it is on "Mac" ."""
    row, old = "act=ask, rating=good, mac=yes", "The rating is good. It is on Mac."
    model, _ = retyped(rules, row, old, "What is so good about games on Mac?")
    assert model.generate(row.replace("good", "poor")) == "What is so poor about games on Mac?"
    assert model.generate(row.replace("ask", "tell")) == old
    assert model.generate(row + ", year=2011") == old + " The year is 2011."
