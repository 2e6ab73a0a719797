import pytest

from pcru_studio.engine.corpus.length import count_words
from pcru_studio.engine.corpus.markup import markup_of, plain_text, unclosed_tag, visible


def test_the_options_name_the_markup():
    options = [["a_an", "html"], ["markdown"], ["upper_case"]]
    assert list(map(markup_of, options)) == ["html", "markdown", ""]


@pytest.mark.parametrize(
    ("markup", "text", "expected"),
    [
        ("html", '<p>A <a title="1>0">b</a>c</p><p>d<br>e</p>', "A bc d e"),
        ("html", "R&amp;D &lt;b&gt; &#233; &nosuch; &copy", "R&D <b> é &nosuch; &copy"),
        ("html", "a<!-- <b> --><script>1<2</script>b", "ab"),
        ("html", "1 < 2, <none> and <say>so</say>", "1 < 2, <none> and so"),
        ("markdown", "# A\n\n- **b** well-off\n> -3 _c_ d_e", "A b well-off -3 c d_e"),
        ("markdown", "[a](/b_(c) 'd') [e] ![f](g) <https://h.example>", "a [e] f https://h.example"),
        ("markdown", "`` `<b>&amp;` `` \\* 5 * 3 &lt;", "`<b>&amp;` * 5 * 3 <"),
        ("markdown", "| a | b |\n|:-|-:|\n| ~~c~~ | d\\|e |", "a b c d|e"),
        ("markdown", "a\n===\n```sh\n*b*\n```\n***c** d*", "a *b* c d"),
        ("", "<b>a  *b*", "<b>a  *b*"),
    ],
)  # fmt: skip
def test_plain_text(markup, text, expected):
    assert plain_text(text, markup) == expected


def test_each_character_has_its_offset():
    assert visible("<b>a&amp;</b><br>c", "html") == ("a& c", [3, 4, 13, 17, 18])
    assert list(visible("ab", "")[1]) == [0, 1, 2]


def test_markup_is_not_counted():
    assert count_words('<li>a</li><li><a href="b c">d</a> &amp;</li>', "html") == 2


@pytest.mark.parametrize("text", ["<a href=", '<a href="x>', "</b", "<!-- x", "<style>", "<b <i>"])
def test_an_unclosed_tag(text):
    assert unclosed_tag(text) and unclosed_tag(text, "markdown")


@pytest.mark.parametrize("text", ["<b>", "a < b", "<3", "<", "<a@b.example>", "<style>a</style>"])
def test_no_unclosed_tag(text):
    assert not unclosed_tag(text)


def test_markdown_needs_whole_targets_and_allows_anything_in_code():
    texts = ["](", "](a)", "`a<b`", "\\<b"]
    assert [unclosed_tag(text, "markdown") for text in texts] == [True, False, False, False]
