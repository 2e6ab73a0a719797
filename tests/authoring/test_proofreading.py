"""Patterns, their flags and the verdicts on them."""

import pytest

from pcru_studio import Model, Row, load_grammar
from pcru_studio.authoring.proofreading.patterns import joined, proofread
from pcru_studio.authoring.proofreading.verdicts import Approval, dump_verdicts, read_verdicts
from pcru_studio.engine.loading import load_text

HEAD = "output sentence_case, a_an\ninput columns -> S\n"


def read(rules, *inputs, head=HEAD, **options):
    model = Model(load_text(head + rules).require())
    return proofread(model, [Row(input=each) for each in inputs], **options)


def counts(found):
    return [(pattern.text, list(pattern.rows)) for pattern in found.patterns]


def flags(found):
    return {pattern.text: pattern.flags for pattern in found.patterns if pattern.flags}


SHOP = """
S -> {name} is a {kind} shop . Price
Price when price > 0 -> tea is {money(price, "EUR")} at {name} .
Price otherwise -> ""
"""
SHOPS = "name=Acme Inc., kind=old, price=2", "name=St. Mary's, kind=new", "kind=new"


def test_sentences_are_grouped_by_wording_whatever_their_values_and_articles():
    found = read(SHOP, *SHOPS, "name=Rook, kind=new, price=3")
    assert counts(found) == [
        ("{name} is a {kind} shop.", [0, 1, 3]),
        ("Tea is {price} at {name}.", [0, 3]),
    ]
    assert found.texts[:3] == [
        "Acme Inc. is an old shop. Tea is €2.00 at Acme Inc.",
        "St. Mary's is a new shop.",
        "",
    ]
    assert "name is missing" in found.problems[2]
    assert found.patterns[0].first == (0, "Acme Inc. is an old shop.")


def test_a_list_has_one_pattern_whatever_its_length_and_a_row_counts_once():
    rules = 'S -> {list split(xs, "|"): old {item}} won . {each split(xs, "|"): {item} ran .}'
    found = read(rules, "xs=Al", "xs=Al|Bo", "xs=Al|Bo|Cy")
    assert counts(found) == [("Old {item} won.", [0, 1, 2]), ("{item} ran.", [0, 1, 2])]
    assert not flags(found)


def test_markup_is_no_part_of_a_pattern():
    head = "output html, sentence_case\ninput columns -> S\n"
    found = read(
        'S -> "<h2>" {a} "</h2><p>" "\\"" go "\\"" , "<b>{a}</b>" . "</p>"', "a=R&D", head=head
    )
    assert [text for text, _ in counts(found)] == ["{a}", '"Go", {a}.']
    assert found.patterns[1].first.sentence == '"Go", R&D.'


def test_parts_join_to_the_same_result():
    whole = read(SHOP, *SHOPS, *SHOPS)
    parts = joined([read(SHOP, *SHOPS), read(SHOP, *SHOPS, first=3)])
    assert (counts(parts), parts.texts, parts.problems) == (
        counts(whole),
        whole.texts,
        whole.problems,
    )


@pytest.mark.parametrize(
    ("rules", "faulty", "sound", "flag"),
    [
        (
            "S -> {a} .\nS otherwise -> LastResort\nLastResort -> the b is {b} .",
            "b=1",
            "a=1",
            "last resort",
        ),
        ("S -> a {a} game .", "a=board game", "a=Duran Duran", "doubled word"),
        ("S -> it runs on {a} .", 'a="PC, Mac, Linux"', 'a="PC, Mac and Linux"', "raw list"),
        ("S -> it runs on {a} .", "a=PC|Mac", 'a="February 22, 2019"', "raw list"),
        ("S when a > 1 -> {a} {b} .\nS otherwise -> {a} .", "a=1, b=x", "a=1", "unsaid field"),
        (
            "S -> it is . it was . T\nT -> it has {a} .\nT otherwise -> so .",
            "a=1",
            "b=1",
            "same opening",
        ),
    ],
)
def test_each_flag_marks_the_fault_and_not_its_lookalike(rules, faulty, sound, flag):
    found = read(rules, faulty, sound)
    assert {name: list(rows) for name, rows in found.flagged.items()} == {flag: [0]}
    assert [flag] in flags(found).values()


def test_a_pair_is_a_raw_list_if_its_items_are_values_elsewhere():
    found = read("S -> on {a} .", 'a="PC, Mac"', "a=Mac", 'a="Hello, World"')
    assert list(found.flagged["raw list"]) == [0]


def test_a_yes_or_no_field_is_said_by_the_rule_that_it_chooses():
    rules = """S -> a game Mac
    Mac when mac -> for macs
    Mac says mac = "maybe" -> perhaps
    Mac otherwise -> ""
    """
    found = read(rules, "mac=yes, id=1", "mac=no, id=2")
    assert list(found.flagged["unsaid field"]) == [1]
    assert list(found.unread) == ["id"]


def test_a_row_is_approved_only_if_all_its_sentences_are():
    found = read(SHOP, *SHOPS)
    first, second = (pattern.text for pattern in found.patterns)
    assert Approval.of(found, {first: "approved"}).approved == 1
    assert Approval.of(found, {first: "approved", second: "approved"}).approved == 2
    verdicts = {first: "approved", second: "rejected"}
    assert Approval.of(found, verdicts).rejected == {0}
    assert read_verdicts({"patterns": dump_verdicts({**verdicts, "x": "unread"})}) == verdicts


def test_a_readers_own_fields_are_not_named_as_unread():
    """The wind grammar says `direction` through `point`."""
    rows = [Row(input="1 SSW 16 20 - - 0600")]
    assert proofread(Model(load_grammar("wind")), rows).unread == {}
