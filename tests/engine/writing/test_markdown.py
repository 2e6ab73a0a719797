import random
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tests.support.words import written

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
BITS = [*"*_`~#>|[]()\\+-=!<&:.\"' \n\t1aé", "  ", "**", "~~", "```", "---", "1.", "2)", "<b>",
        "&amp;", "&#35;", "&copy", "](x)", "\n\n", "word", "    ", "http://a.example"]  # fmt: skip


def nasty(dice):
    return "".join(dice.choices(BITS, k=dice.randint(1, 5)))


def rendered(right, *values):
    page = RENDERER.render(written(right, *values, options="markdown"))
    return BeautifulSoup(f"<main>{page}</main>", "html.parser").main


@pytest.mark.parametrize(
    "value",
    ["1,234.5", "-3", "St. Mary's", "(x)", "a_b", "5 * 3", "C:\\Users", "#1", "R&D", "~5", "a > b",
     "+44", "Go!", "3.5 m", "a\nb", "C#"],
)  # fmt: skip
def test_an_ordinary_value_has_no_escapes(value):
    assert written("{} and {}", value, value, options="markdown") == f"{value} and {value}"


@pytest.mark.parametrize(
    ("right", "value", "expected"),
    [
        ("** {} ** wins", "rock", "**Rock** wins"),
        ("* {} * wins", "rock", "*Rock* wins"),
        ("* {} wins", "rock", "* Rock wins"),
        ("* * {} * wins", "rock", "* *Rock* wins"),
        ("see a _ {} _ , ~~ b ~~ .", "egg", "See an _egg_, ~~b~~."),
        ("** so * {} * ** .", "far", "**So *far***."),
        ("** {} ** .", "Acme Inc.", "**Acme Inc.**"),
        ("x ** {} ** y", "", "X y"),
        ("** {} ** ^s", "Inc.", "**Inc.**&#115;"),
        ("5 * {}", "3", "5 * 3"),
        ("# {} \n - b \n -·c \n ##· d", "x", "# X\n- B\n- C\n## D"),
        ("> {} - 20", "16", "> 16-20"),
        ("{}", "<b> *x*", "&lt;B> \\*x\\*"),
        ("{} won", "1. FC", "1\\. FC won"),
        ("{} . go", "1", "1. Go"),
        ("- {}", "# x", "- \\# X"),
        ("see [ {} ](/a_b) .", "x]", "See [x\\]](/a_b)."),
        ("[ go ]({})", "/a (b)", "[Go](/a%20%28b%29)"),
        ("[ go ]({})", "javascript:x", "[Go](#)"),
        ("[ go ]( {} )", "javascript:x", "[Go]\\(javascript:x)"),
        ("<{}>", "https://a.example/_b_", "<https://a.example/_b_>"),
        ("<{}>", "javascript:x", "&lt;Javascript:x>"),
        ("` {} ` runs", "a*b", "`a*b` runs"),
        ("`{}`", "`a", "`` `a ``"),
        ("```sh\n {} \n```", "ls\n```", "````sh\nls\n```\n````"),
        ("| x | {} |", "a|b", "| X | A\\|b |"),
        ("<b> {} </b> \\* x", "a*", "<b>A\\*</b> \\* x"),
        ("<div> {} </div>", "a*", "<div>A&#42;</div>"),
    ],
)
def test_the_rules_marks_hold_to_their_words(right, value, expected):
    assert written(right, value, options="markdown sentence_case a_an") == expected


@pytest.mark.parametrize(
    "right",
    ["{}", "x {} y", "x{}y", "{}{}", "x \n {} \n y", "# {}", "#·x {}", "- {} \n - {}", "> {}",
     "1. {}", "** {} ** y", "x _ {} _", "x^ * {} * ^y", "~~ {} ~~", "x ** _ {} _ **", "**{}**{}",
     "[ {} ](/u)", "{}[x](/u)", "x [{}]{}", "x ` {} ` {}", "`{}`", "x ` {}", "x\\{}", "x·<{}",
     "x&{}", "<b> {} </b>", "<div> {} </div>", "```\n {} \n```", "-·x\n\n··```\n·· {} \n··```",
     "| a | b | \n |-|-| \n | {} | ` {} ` |", "|{}|b|\n|-|-|\n|{}|d|"],
)  # fmt: skip
def test_a_renderer_shows_any_value_as_it_is(right, count=60):
    dice, slots = random.Random(right), right.count("{}")
    usual = rendered(right, *["Q"] * slots)
    for _ in range(count):
        values = [nasty(dice) for _ in range(slots)]
        if not all(map(str.strip, values)):
            continue
        page = rendered(right, *values)
        expected = usual.text.replace("Q", "{}").format(*values)
        assert [tag.name for tag in page.find_all()] == [t.name for t in usual.find_all()], values
        assert "".join(page.text.split()) == "".join(expected.split()), values


def test_a_value_stays_in_its_link(count=200):
    dice = random.Random(1)
    for address, title in ((nasty(dice), nasty(dice)) for _ in range(count)):
        page = rendered('[ x ](/{}·"{}") y', address, title)
        assert (page.text.strip(), page.a["title"]) == ("x y", title)
        assert unquote(page.a["href"]) == "/" + address
