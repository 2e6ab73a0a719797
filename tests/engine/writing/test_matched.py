import random

import pytest

from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.grammar.terms import NO_SPACE
from pcru_studio.engine.writing.matched import matched_text, matched_word, visible_word
from pcru_studio.engine.writing.words import Word, write
from tests.support.words import words

OWN = [*'ax3-.,:()%!&<\n"', "'s", "so far", " - ", NO_SPACE]
BITS = [*"*_`~#>|[]()\\+-–=!<&:. \n1a北", "-3", "**", "<b>", "&amp;", "](x)", "1.", "word", "---"]
PAIRS = {
    "html": [("<b>", "</b>"), ('<a·href="{}">', "</a>"), ("<!--·{}·-->", "<x-y></x-y>")],
    "markdown": [("**", "**"), ("_", "_"), ("~~", "~~"), ("[", "]({})"), ("<i>", "</i>")],
}
LINES = {"html": [("<p>", "</p>"), ("<br>", "<hr>")], "markdown": [("\n -", "\n"), ("\n #", "\n")]}


def keys(said, markup):
    return tuple(key for word in said for key in match_keys(matched_word(word, markup)))


def sample(dice, markup):
    """Some words with markup, and the same words without it."""

    def value():
        return "".join(dice.choices(BITS, k=dice.randint(1, 4)))

    marked, plain = [], []
    for _ in range(dice.randint(1, 4)):
        inner = [
            Word(("", value()) if dice.random() < 0.5 else (dice.choice(OWN),))
            for _ in range(dice.randint(1, 2))
        ]
        pair = dice.choice([None, None, *PAIRS[markup], *LINES[markup]])
        if pair and (pair in LINES[markup] or all(w.text != "\n" for w in inner)):
            before, after = (words(half, value()) for half in pair)
            edge = [Word(("\n",))] if pair in LINES[markup] else []
            marked, plain = [*marked, *before, *inner, *after], [*plain, *edge, *inner, *edge]
        else:
            marked, plain = marked + inner, plain + inner
    return marked, plain


@pytest.mark.parametrize("markup", ["html", "markdown"])
def test_a_text_has_the_tokens_of_its_words(markup, count=600):
    dice, compared = random.Random(markup), 0
    for _ in range(count):
        marked, plain = sample(dice, markup)
        text, spans = write(marked, [markup, "sentence_case"])
        edges = [0, *(at for span in spans for at in span), len(text)]
        assert edges == sorted(edges)
        if match_keys(write(plain, ())[0]) == keys(plain, ""):
            compared += 1
            assert match_keys(matched_text(text, markup)[0]) == keys(marked, markup), marked
    assert compared > count / 2


@pytest.mark.parametrize(
    ("markup", "right", "corpus"),
    [
        ("html", "<p> <b> {} </b> won 16 - 20 </p>", "Rock & <roll> a_b won 16-20"),
        ("markdown", "# ** {} ** [ won ](/u) 16 - 20", "Rock & <roll> a_b won 16–20"),
    ],
)
def test_a_plain_text_has_them_too(markup, right, corpus):
    said = words(right, "rock & <roll> a_b")
    assert match_keys(matched_text(corpus, markup)[0]) == keys(said, markup)


def test_a_minus_sign_is_matched_in_markdown():
    assert match_keys(matched_text("- **-3** to 4-5", "markdown")[0]) == ("-3", "to", "4", "5")


@pytest.mark.parametrize(
    ("markup", "right", "expected"),
    [
        ("html", "<b>{}&amp;</b> <br> -", ["*<i>*&", " ", "-"]),
        ("markdown", "** **{}** [ ](/u) #· - a-b `", ["", "*<i>*", "", "", "", "-", "a-b", ""]),
        ("", "<b>{}", ["<b>*<i>*"]),
    ],
)  # fmt: skip
def test_what_is_seen_of_a_word(markup, right, expected):
    assert [visible_word(word, markup) for word in words(right, "*<i>*")] == expected
