import re
from html.parser import HTMLParser
from random import Random

import pytest

from pcru_studio.evaluation.presentation.blind_texts import SourceText, blind_rows
from pcru_studio.evaluation.presentation.rendering import PhraseSource, render
from tests.evaluation.reports.pages import parsed, texts

ALLOWED = {
    *("h1", "h2", "h3", "h4", "h5", "h6", "p", "ul", "ol", "li", "dl", "dt", "dd", "blockquote"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td", "pre", "hr", "br"),
    *("a", "b", "strong", "i", "em", "u", "s", "code", "sub", "sup", "small"),
}
UNSAFE = [
    "<script>go()</script>",
    "<style>p { color: red }</style>",
    '<img src="photo.png" onerror="go()" alt="<script>">',
    '<a href="javascript:go()" onclick="go()">',
    '<p style="background: url(photo.png)" id="next" class="hidden">',
    '<table background="photo.png"><td colspan="2&quot; onclick=&quot;go()">',
    '<iframe src="page.html">',
    '<link rel="stylesheet" href="look.css"><meta http-equiv="refresh" content="0">',
    "<svg onload=go()><a><text>",
    "![x](photo.png) [x](page.html)",
    "<form><input autofocus><button>",
    *("</div></section></main>", "<!--", "-->", "<![CDATA[", "<", ">", '"', "&lt;script&gt;"),
    *("<textarea>", "<plaintext>", "<pre>", "<li>", "</p>", "\n\n", "word", "\0", "\ud800", "`"),
]


def bare(html):
    return html.replace(' dir="auto"', "")


@pytest.mark.parametrize("markup", ["", "html", "markdown"])
def test_whatever_is_written_only_allowed_tags_come_out(markup):
    class Check(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag in ALLOWED
            for name, value in attributes:
                assert name in ("dir", "start", "colspan", "rowspan", "align") and value.isalnum()

        def handle_endtag(self, tag):
            assert tag in ALLOWED

    random = Random(0)
    for _ in range(300):
        made = render("".join(random.choices(UNSAFE, k=random.randint(1, 7))), markup)
        Check().feed(made.with_sources([]))
        assert "<!" not in made.html


@pytest.mark.parametrize(
    ("markup", "text", "html"),
    [
        ("", "<b>a</b> &amp; *b*", "<p>&lt;b&gt;a&lt;/b&gt; &amp;amp; *b*</p>"),
        ("html", "a <script>b</script><img alt='c &lt;' src=x>", "<p>a c &lt;</p>"),
        ("html", "<a href='x'>a</a> <font>b</font>", "<p><a>a</a> b</p>"),
        ("html", "<div>a</div><div>b<hr></div>", "<p>a</p><p>b</p><hr>"),
        ("html", "<ol start=3><li>a<li>b</ol>", '<ol start="3"><li>a</li><li>b</li></ol>'),
        ("html", "<html><head><title>t</title></head><body>a</body></html>", "<p>a</p>"),
        ("markdown", "# a\n\n![b](c) `<i>`", "<h1>a</h1><p>b <code>&lt;i&gt;</code></p>"),
        ("markdown", "```py\na\n  b\n```", "<pre><code>a\n  b</code></pre>"),
        ("markdown", "> ~~a~~", "<blockquote><p><s>a</s></p></blockquote>"),
    ],
)
def test_what_is_kept(markup, text, html):
    assert bare(render(text, markup).html) == html


def test_a_table_and_its_words():
    made = render("Sizes\n\n| a | b |\n|---|--:|\n| 1 | 2 &amp; 3 |", "markdown")
    assert texts(parsed(made.html), "[align=right]") == ["b", "2 & 3"]
    assert made.plain == "Sizes\na b\n1 2 & 3"


def test_deep_nesting_loses_no_words():
    assert render("<blockquote>" * 200 + "a", "html").plain == "a"


@pytest.mark.parametrize(
    ("markup", "marked"),
    [
        ("html", "<b>«b»</b> b"),
        ("html", '<p title="a > tea">tea <!-- tea --><style>tea</style>«tea» tea</p>'),
        ("html", "amp &amp; «A&amp;B» amp"),
        ("html", '<img src="tea" alt="tea &amp; «tea»"> tea'),
        ("html", "😀 «one <i>two</i></p><p>three» four"),
        ("markdown", "1. «1» one\n2. 2"),
        ("markdown", "- a\n- «-5» b"),
        ("markdown", "[tea](pages/tea_(hot)) «tea» tea"),
        ("markdown", "`<b>` «b» <b>b</b>"),
        ("markdown", "```tea\n«tea» <i>\n```\ntea"),
        ("markdown", r"**a** «5 \* 3» b"),
        ("markdown", "| a |\n|---|\n| «-1» |"),
        ("markdown", "not a link](tea) and «then» more"),
    ],
)
def test_a_stretch_of_the_source_is_found_among_the_shown_words(markup, marked):
    """The brackets are rendered too, as ordinary text, to say where the words must be."""
    start, end = marked.index("«"), marked.index("»") - 1
    made, bracketed = render(re.sub("[«»]", "", marked), markup), render(marked, markup).plain
    wanted = bracketed.index("«"), bracketed.index("»") - 1
    places = made.places(made.plain)
    assert places.shown((start, end)) == wanted and places.source(wanted) == (start, end)


def test_a_title_may_cross_tags_and_one_on_markup_alone_is_dropped():
    sources = [((0, 3), PhraseSource("x")), ((3, 9), PhraseSource('"<y>'))]
    titled = render("<p>a <b>b</b> c</p>", "html").with_sources(sources)
    spans = parsed(titled).select("span")
    assert [(span.text, span["title"]) for span in spans] == [("a ", '"<y>'), ("b", '"<y>')]


def test_beside_a_plain_text_no_text_has_markup():
    system = SourceText("<h1>Tea</h1><p>Hot &amp; <b>sweet</b>.</p>", "html")
    human = SourceText("Tea is <i>hot</i>.", "html", from_corpus=True)
    [row] = blind_rows([[system, human, SourceText("Tea < coffee.", "html", from_corpus=True)]])
    assert row.texts == ("Tea Hot & sweet.", "Tea is hot.", "Tea < coffee.")
    assert not row.documents


def test_documents_are_written_alike_and_keep_their_markup():
    first = SourceText("# Tea\n\nGroße **tea** &amp; cake , hot .", "markdown")
    second = SourceText("<h1>TEA</h1><p>MORE TEA, COLD.</p>", "html", from_corpus=True)
    [row] = blind_rows([[first, second]])
    page = parsed(row.documents[0])
    assert [each.text.strip() for each in page.select("h1, p, strong")] == [
        "TEA",
        "GROSSE TEA & CAKE, HOT.",
        "TEA",
    ]
    assert bare(row.documents[1]) == second.text
