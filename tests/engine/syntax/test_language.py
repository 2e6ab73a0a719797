import pytest

from pcru_studio.authoring.checks.warnings import check_file
from pcru_studio.engine.grammar.values import constant, number, string
from tests.support.grammars import grammar, texts


def test_rules_have_a_canonical_text():
    rules = grammar(
        """
        # A comment, and one after a rule.
        A( Int1,n ,"x\\"" )→a  B[0.4] | "Q {Int1}" # not a word
            # Between continuations.

            | f( h1,Int1 ) ""
        B
          -> <风> {Int}th
        <风> -> b
        """
    ).rules
    assert [rule.text for rule in rules] == [
        'A(Int1, n, "x\\"") -> a B',
        'A(Int1, n, "x\\"") -> "Q {Int1}"',
        'A(Int1, n, "x\\"") -> f(h1, Int1) ""',
        "B -> <风> {Int}th",
        "<风> -> b",
    ]
    assert [rule.weight for rule in rules[:2]] == [0.4, None]
    assert [r.text for r in grammar("\n".join(r.text for r in rules)).rules] == [
        r.text for r in rules
    ]


@pytest.mark.parametrize(
    ("members", "inside", "outside"),
    [
        ("0..10", ["0", "10"], ["11", "-1", "2.5"]),
        ("0.0..10", ["2.5", "10"], ["10.5"]),
        ("2..", ["2", "999"], ["1"]),
        ("..-1", ["-1"], ["0"]),
        ("Int except 1", ["0", "2"], ["1"]),
        ("Int except 1 | 3..4", ["2", "5"], ["1", "4"]),
        ("Later | 7", ["7", "8"], ["9"]),
        ("1\n  | 2", ["1", "2"], ["3"]),
    ],
)
def test_types(members, inside, outside):
    values = grammar(f"type T = {members}\ntype Later = 8\nS -> a").types["T"].values
    assert [values.has(number(n)) for n in inside + outside] == [
        n in inside for n in inside + outside
    ]


def test_text_holds_strings_only():
    values = grammar("S -> a").types["Text"].values
    assert [values.has(v) for v in (string("n"), constant("n"), number("1"))] == [
        True,
        False,
        False,
    ]


def test_a_variables_type_is_its_name_without_a_suffix():
    text = "type PM = a\ntype PM10 = b\ntype Team = c\nS(PM2, PM10, PM10_x, Team_home, Team3) -> a"
    types = [variable.type.name for variable in grammar(text).rules[0].left.arguments]
    assert types == ["PM", "PM10", "PM10", "Team", "Team"]


def test_keywords_count_only_at_the_start_of_a_line():
    assert texts("version 1\nS -> start type input except") == ["start type input except"]


def test_any_script():
    assert texts('Böe -> "🌧 风" Ветер नमस्ते\nВетер -> ветер') == ["🌧 风 ветер नमस्ते"]


def test_a_mark_between_nonterminals_needs_no_spaces():
    assert texts("S -> N(1)-N(2), pH\nN(Int) -> {Int}") == ["1-2, pH"]


def test_relations_nest():
    text = "relation Any = Turn | C\nrelation Turn = A\n | B\nA(Int) -> a\nB(1) -> b\nC(2) -> c"
    assert texts(text, "Any(1)") == ["a", "b"]


def test_includes_are_read_once_and_in_place(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "main.pcru").write_bytes(b'\xef\xbb\xbfS -> A\r\ninclude "parts/a.pcru"\r\nA -> z')
    (tmp_path / "parts/a.pcru").write_text('A -> a\ninclude "../main.pcru"')
    found = check_file(tmp_path / "main.pcru").require()
    assert [rule.text for rule in found.rules] == ["S -> A", "A -> a", "A -> z"]
    assert [span.file for span in found.spans] == ["main.pcru", "parts/a.pcru", "main.pcru"]
