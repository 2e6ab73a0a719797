import pytest
from bs4 import BeautifulSoup

from pcru_studio.engine.writing.words import Word, write
from tests.support.words import words, written


@pytest.mark.parametrize(
    ("right", "value", "expected"),
    [
        ("<b> {} </b> wins .", "rock & <roll>", "<b>Rock &amp; &lt;roll&gt;</b> wins."),
        ("{}", 'it\'s "so"', "It's &quot;so&quot;"),
        ("see a <i> {} </i> ,", "apple", "See an <i>apple</i>,"),
        ("<b> {} </b> .", "Acme Inc.", "<b>Acme Inc.</b>"),
        ("<b> go . </b> {}", "now", "<b>Go.</b> Now"),
        ("<ul> <li> a </li> <li> {} </li> </ul>", "egg", "<ul><li>A</li> <li>Egg</li></ul>"),
        ("<td> x </td><td> {} </td>", "y", "<td>X</td> <td>Y</td>"),
        ("<td>x</td><td>{}</td>", "y", "<td>X</td><td>Y</td>"),
        ("<td> x </td> ^ <td> {} </td>", "y", "<td>X</td><td>Y</td>"),
        ("<p> x , </p> <p> . {} </p>", "y", "<p>X,</p> <p>. Y</p>"),
        ("<td> {} </td> <td> % </td>", "5", "<td>5</td> <td>%</td>"),
        ("<p> x </p> \n <p> {} </p>", "y", "<p>X</p>\n<p>Y</p>"),
        ("x <br> {}", "y", "X<br>y"),
        ("<h{}> x </h2> y", "2", "<h2>X</h2> Y"),
        ("<b> {} </b>wins", "x", "<b>X</b> wins"),
        ("x <b> {} </b> y", "", "X <b></b>y"),
        ("( <i> {} </i> ) 16 <b> - </b> 20", "x", "(<i>X</i>) 16<b>-</b>20"),
        ('" <i> {} </i> " y', "x", '"<i>X</i>" y'),
        ("see <img·src=a.png> or {} &hellip;", "b", "See <img src=a.png> or b&hellip;"),
        ("&euro; {} <!--·x.·y·--> each", "5", "&euro;5 <!-- x. y -->each"),
        ("<style>p·>·b·{·x:·y·}</style> {}", "z", "<style>p > b { x: y }</style>Z"),
        ("R&D·<·{}", "5", "R&D < 5"),
        ("<{}>", "script", "&lt;Script>"),
        ("x&{}", "lt;", "X&amp;lt;"),
    ],
)
def test_tags_are_invisible_and_values_are_escaped(right, value, expected):
    assert written(right, value, options="html sentence_case a_an") == expected


def test_upper_case_leaves_markup_alone():
    text = written('<a·href="/{}"> {} &nbsp;x </a>', "b", "c&d", options="html upper_case")
    assert text == '<a href="/b">C&amp;D&nbsp;X</a>'


@pytest.mark.parametrize("tag", ['<a·title="{}"·id=x>', "<a·title='{}'·id=x>", "<a·title={}·id=x>"])
@pytest.mark.parametrize("value", ["", "a b=c", "\"'><b>&amp;`", "a\nb"])
def test_a_value_stays_in_its_attribute(tag, value):
    page = BeautifulSoup(written(f"{tag} y </a>", value, options="html"), "html.parser")
    assert [(each.attrs, each.text) for each in page.find_all()] == [
        ({"title": value, "id": "x"}, "y")
    ]


@pytest.mark.parametrize(
    ("tag", "values", "expected"),
    [
        ('<a·href="{}">', ["https://a.example/?b&c"], '<a href="https://a.example/?b&amp;c">'),
        ('<a·href="{}">', [" Java\tScript:x()"], '<a href="#">'),
        ("<img·SRC={}>", ["data:text/html,x"], "<img SRC=#>"),
        ('<a·href="{}:{}">', ["vbscript", "x"], '<a href="#">'),
        ('<a·href="/go/{}">', ["data:x"], '<a href="/go/data:x">'),
        ('<img·src="data:image/png;base64,{}">', ["A+="], '<img src="data:image/png;base64,A+=">'),
        ("<a·onclick=\"f('{}')\">", ["');g"], "<a onclick=\"f('\\u0027\\u0029\\u003bg')\">"),
        ("<input·{}>", ["a onfocus=b"], "<input aonfocusb>"),
        ('<script>f("{}",·{})</script>', ["<", "-1.5"], '<script>f("\\u003c", -1.5)</script>'),
        ("<style>b{color:{}}</style>", ["#fff}"], "<style>b{color:#fff\\7d }</style>"),
        ("<!--·{}·-->", ["-->"], "<!-- &#45;-&gt; -->"),
    ],
)  # fmt: skip
def test_a_value_in_markup_runs_no_code(tag, values, expected):
    assert written(tag, *values, options="html") == expected


def test_as_is_is_neither_cased_nor_escaped_and_its_tags_are_invisible():
    said = [Word(("a",)), Word(("", "<i>egg &c.</i>"), as_is=(1,)), Word((".",)), Word(("go",))]
    assert write(said, ["html", "upper_case", "a_an"])[0] == "AN <i>egg &c.</i> GO"
    assert write(said[1:], ["sentence_case"])[0] == "<i>egg &c.</i>. Go"


def test_a_terminal_relation_is_escaped():
    assert write([Word(('f("<b>")',), True)], ["html"])[0] == "f(&quot;&lt;b&gt;&quot;)"


def test_spans_are_in_the_final_text():
    text, spans = write(words("a <b> {} </b> . . x", "e&."), ["html", "a_an"])
    assert [text[slice(*span)] for span in spans] == ["an", "<b>", "e&amp;.", "</b>", "", "", "x"]
