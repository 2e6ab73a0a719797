"""Every text that a grammar writes has a full derivation against its input."""

from itertools import islice
from random import Random

import pytest

from pcru_studio import Model, parse
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.grammar.values import escape
from pcru_studio.engine.treebank.refresh import refresh
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.grammars import expansion, grammar, texts

PIECES = r"""
    a an it does n't 's ' ’ - / . . , , ; : ! ? … % ° $ € „ “ ” « » ، ؟ e.g. etc. 3 0 .5 ,000 -5
    。 ， 风 コーヒー ılık "İz" ß µg 2.5 mm -ly un- ...
    "A" "\"" "(" ")" "\n" "\b" "\bs" "x\b" "Inc."
    {Text} {Text} {Text} {Number} {Number} {Text}. {Number}, "\"{Text}\"" {Text}'s -{Number}
    {Number}.{Number} {Text}{Text} {Number}th {Digit} {Digit}.{Digit2} {Digit}{Digit2} x{Digit}
"""
WORDS = [*PIECES.split(), '" - "']
TEXTS = ["Acme Inc.", "Go West!", "Why?", "a, b,", '"Hi."', "ILIK", "ılık", "-", "5", "iPhone",
         "é", "Wait...", "8 µg", "北京", "x-", "1,000", ".NET", "an", "n't", "ΟΔΟΣ"]  # fmt: skip
NUMBERS = ["-5", "5", "0", "007", "2.50", "1000", "-0.5", "11"]
OUTPUTS = ["", "output a_an", "output upper_case, a_an", "output sentence_case, a_an"]


def random_case(seed):
    random = Random(seed)
    words = [w for w in WORDS if seed % 3 == 0 or not ("\\b" in w or w.count("{") > 1)]

    def right(*more):
        return " ".join(random.choices([*words, *more * 15], k=random.randint(1, 5)))

    rules = [
        random.choice(OUTPUTS),
        "type Digit = 0..1",
        f"S(Text, Number) -> {right('T(Text, Number)')} T(Text, Number) {right()}",
        f"T(Text, Number) -> {right()} | {right()}",
    ]
    return "\n".join(rules), f'S("{escape(random.choice(TEXTS))}", {random.choice(NUMBERS)})'


def unparsed(source, data):
    treebanker = Treebanker(grammar(source))
    written = islice(expansion(source, data).realisations(), 6)
    return [t for t in written if t.strip() and not treebanker.derives(Row(t, data))]


def test_random_grammars():
    for seed in range(500):
        source, data = random_case(seed)
        assert not unparsed(source, data), (source, data)


@pytest.mark.parametrize(
    ("source", "data", "text"),
    [
        ("S -> it does n't rain", "S", "it doesn't rain"),
        ("S(Int1, Int2) -> - {Int1} to {Int2}", "S(5, -5)", "-5 to -5"),
        ('S -> a "\x1c b"', "S", "a\x1c b"),
        ("output upper_case\nS -> ılık", "S", "ILIK"),
        ('S -> L "\\b" L "\\b" L\nL -> x', "S", "xxx"),
        ("S(Text) -> {Text} , a baker , .", 'S("Kim")', "Kim, a baker."),
        ('S(Text) -> {Text} R .\nR -> , {Text2} ,\ntype Text2 = "Inc."', 'S("A")', "A, Inc."),
    ],
)
def test_with_the_input_and_without(source, data, text):
    assert texts(source, data) == [text]
    treebanker = Treebanker(grammar(source))
    assert treebanker.parse(Row(text, data)).status == "full"
    assert treebanker.parse(Row(text, data), raw=True).status == "full"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("S -> in to", "into"),
        ('S -> in to | x "\\b" y', "into"),
        ("S -> 1 2", "12"),
        ("S -> 2 . 5", "2.5"),
        ("S -> 16 -20", "16-20x"),
        ("S -> rain , sun", "rain sun"),
        ("S -> rain . , sun", "rain. sun"),
        ("S -> rain .", "rain"),
    ],
)
def test_what_the_rules_keep_apart_does_not_derive_as_one(source, text):
    assert not Treebanker(grammar(source)).derives(Row(text))


def test_tokens_cover_the_text_as_the_rules_cut_it():
    parse = Treebanker(grammar('S -> "Inc." does n\'t , .')).parse(Row("Inc. doesn't."))
    assert [token.text for token in parse.tokens] == ["Inc", ".", "does", "n", "'", "t", ",", "."]
    assert parse.tokens[-2][:2] == (12, 12)


@pytest.mark.parametrize("added", ["does n't", "doesn't ,", 'do "\\b" es n\'t'])
def test_an_edit_reaches_rows_that_only_other_tokens_fit(added):
    rows, old = [Row("it doesn't.")], grammar("S -> it V .\nV -> rains")
    new = Treebanker(grammar(f"S -> it V .\nV -> rains | {added}"))
    refreshed = refresh(new, old, rows, Treebanker(old).summaries(rows))
    assert [summary.status for summary in refreshed] == ["full"]


def test_a_text_may_leave_out_an_optional_part_and_say_its_field_later():
    rules = grammar(
        "input columns -> S\nsay a, b\nS -> {a} Part . {rest: Later}\n"
        'Part -> with {b}\nPart otherwise -> ""\nLater -> also {b} .'
    )
    assert Model(rules).generate("a=x, b=y") == "x with y."
    assert parse(rules, Row("x. also y.", "a=x, b=y")).status == "full"
    assert parse(rules, Row("x.", "a=x, b=y")).status != "full"
