import pytest

from pcru_studio.engine.grammar.expression import FieldName
from pcru_studio.engine.loading import load_text
from pcru_studio.engine.syntax.lexemes import statement_kind
from pcru_studio.engine.syntax.nodes import Mistake
from pcru_studio.engine.syntax.parser import parse_line
from tests.support.grammars import grammar


def shape(node):
    inner = " ".join(map(shape, (*node.guard, *node.children)))
    return f"{node.kind}<{inner}>" if inner else f"{node.kind}:{node.text}"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "A () -> f(1,x) [.5,never]|b # c",
            "rule<nonterminal<RELATION:A> alternative<terminal_relation<OPENING:f( NUMBER:1 "
            "CONSTANT:x> marks<WEIGHT:.5 MARK:never>> alternative<WORD:b>>",
        ),
        (
            "A when x -> {each y: {z}s}",
            "rule<when<FIELD:x> nonterminal<RELATION:A> alternative<repeat<KEYWORD:each FIELD:y "
            "form<WORD<placeholder<FIELD:z>>>>>>",
        ),
        (
            "type T = 1.. | except except 2, U",
            "type<TYPE:T members<RANGE:1..  CONSTANT:except> exceptions<NUMBER:2 TYPE:U>>",
        ),
        (
            'input json -> each a split ";" (B(x - y, 1) eachother) .',
            'input<NAME:json each<FIELD:a separator<STRING:";"> template<RELATION:B '
            "difference<FIELD:x FIELD:y> NUMBER:1> WORD:eachother> WORD:.>",
        ),
        ("output a b, c", "output<NAME:a NAME:b NAME:c>"),
    ],
)
def test_a_line_gives_a_tree_whose_nodes_know_their_places(line, expected):
    tree = parse_line(line, statement_kind(line))
    assert shape(tree) == expected
    assert all(line[node.start : node.end] == node.text for node in tree.walk())


@pytest.mark.parametrize(
    "marked",
    [
        "A -> B(x,^)",
        "A -> B(x ^y)",
        "A -> b | ^| c",
        "A -> b [1] ^c",
        "A -> b [never, ^1]",
        "A -> {x +} ^)",  # the line's own mistake comes before one in braces
        "A -> {x ^+} {y *}",
        "type T = a^, b",
        "relation R = A | ^b",
        "input json -> A^)",
        "input json -> A(1 ^- x)",
        "output a,^,",
        'include "a" ^"b"',
    ],
)
def test_a_mistake_is_where_the_line_stops_making_sense(marked):
    line = marked.replace("^", "")
    found = parse_line(line, statement_kind(line))
    assert isinstance(found, Mistake) and found.start == marked.index("^")


def test_the_input_line_may_not_nest_without_end():
    line = "input json -> " + "each a (" * 5_000 + "b" + ")" * 5_000
    assert parse_line(line, "input").message == "This line is nested too deeply."


def test_an_expression_that_recurs_has_its_mistake_at_each_place():
    text = "input json -> S\nS -> {nmber(x)} {x +}\nS -> a {nmber(x)} B(1) {nmber(x)} B(1)\nB -> b"
    spans = [each.span for each in load_text(text).diagnostics]
    assert [(at.line, at.column) for at in spans] == [(2, 20), (3, 9), (3, 19), (3, 25), (3, 35)]


def test_text_that_recurs_gives_equal_items_that_are_not_shared():
    shown = '{number(a.b[c] - 1)} {(d where not e > -f) first 2} word B("x")'
    [rule, _] = grammar(f"input json -> S\nS -> {shown} {shown}\nB(Text) -> {{Text}}").rules
    assert rule.right[:4] == rule.right[4:]
    assert len(set(map(id, rule.right))) == 8
    parts = (part for each in rule.computed for part in each.expression.walk())
    names = [part for part in parts if isinstance(part, FieldName)]
    assert len(set(map(id, names))) == len(names) == 10


def test_a_rule_is_kept_between_edits_only_while_its_names_mean_the_same():
    rules = "S(Low) -> B(Low)\nB(Int) -> b\n"
    first = load_text(f"type Low = 1..3\n{rules}").require().rules[0]
    assert load_text(f"type Low = 1..3\n{rules}C -> c").require().rules[0] is first
    wider = load_text(f"type Low = 1..4\n{rules}").require().rules[0]
    assert wider.left.arguments[0].type.values.size == 4
    [error] = load_text("type Low = 1..4\nS(Low) -> B(Low)\nB -> b").diagnostics
    assert error.message == "B takes no arguments, but has 1 here."
