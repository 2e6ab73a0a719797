import pytest

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.syntax.lexemes import scan
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.grammars import grammar, problems, texts

RULES = """
type V = Text | Int | only | first | middle | last | n
A(V) -> a
B(V1, V2) -> b
"""


def form(line, data):
    return str(FormReader(grammar(f"input {line}{RULES}")).read(data))


@pytest.mark.parametrize(
    ("line", "data"),
    [
        ('columns -> each who split ";" (B(item, position))', 'who="Ann; Bo ;;Cy;"'),
        ("json -> each who (B(item, position))", '{"Who": ["Ann", "Bo", "Cy"]}'),
        ("slots -> each who(B(item, position))", "who[Ann], x[1], who[Bo], who[Cy]"),
        ('slots\n  -> each who split "/" (B(item, position))', "who[Ann/Bo], who[Cy]"),
    ],
)
def test_each_repeats_over_a_split_cell_a_list_or_a_repeated_slot(line, data):
    assert form(line, data) == 'B("Ann", first) B("Bo", middle) B("Cy", last)'


@pytest.mark.parametrize("data", ['{"x": []}', '{"x": ""}', '{"x": null}', '{"y": 1}'])
def test_no_items_give_nothing(data):
    assert form("json -> A(index) each x (and A(item))", data) == "A(1)"
    assert texts(f"input json -> each x (A(item)){RULES}", data) == [""]


def test_an_item_knows_its_neighbours_and_the_outer_record():
    line = "json -> each x (B(index, count) B(item - previous.item, y)) A(index)"
    assert form(line, '[{"x": [3, 8], "y": 0}, {"x": 5}]') == (
        "B(1, 2) B(n, 0) B(2, 2) B(5, 0) A(1) B(1, 1) B(n, n) A(2)"
    )


def test_objects_have_fields_and_lists_of_their_own():
    data = '{"name": "cup", "teams": [{"name": "York", "goals": [4, 9]}, {"goals": [7]}]}'
    assert form("json -> A(name) each teams (each goals (B(name, item)))", data) == (
        'A("cup") B("York", 4) B("York", 9) B(n, 7)'
    )


def test_fields_print_as_values_and_parse():
    text = 'output sentence_case\ninput slots -> {club} won . each by ("by {item}" End)\nEnd -> !'
    data = "club[St. mary], by[2], by[far]"
    assert texts(text, data) == ["St. mary won. By 2! By far!"]
    parse = Treebanker(grammar(text)).parse(Row(input=data, text="st. Mary won. by 2! by far!"))
    assert (parse.status, parse.derivations) == ("full", 1)
    with pytest.raises(InputError, match="has no club"):
        texts(text, "by[2]")


def test_lists_within_lists_are_bounded():
    with pytest.raises(LimitError, match="200,000 parts"):
        form("json -> each x (each x (each x (a a a a a a)))", f'{{"x": {list(range(60))}}}')


@pytest.mark.parametrize(
    ("line", "column", "cause"),
    [
        ("json -> each x A(item)", 22, "Write each like this"),
        ("json -> each x (A(item)", 22, "never closed"),
        ('json -> each x split "" (A(item))', 28, "between the items"),
        ("json -> each x (A(item, 1))", 23, "takes 1 argument"),
        ("wind -> A(item)", 17, "no wind field item"),
        ("json -> " + "each x (" * 9 + "a" + ")" * 9, 84, "limit of 8"),
    ],
)
def test_mistakes(line, column, cause):
    [(_, at, message)] = problems(f"input {line}{RULES}")
    assert cause in message
    assert at == column


def test_colours():
    line = 'input json -> each x split ";" (A(item) {y}s)'
    assert [(line[x.start : x.end], x.kind) for x in scan(line) if x.kind != "mark"][2:] == [
        ("each", "keyword"), ("x", "field"), ("split", "keyword"), ('";"', "string"),
        ("A", "nonterminal"), ("item", "field"), ("{", "brace"),
        ("y", "field"), ("}", "brace"), ("s", "word"),
    ]  # fmt: skip
