import pytest

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expansion.forms import FormReader
from tests.support.grammars import GUSTS, grammar


@pytest.mark.parametrize(
    ("members", "cell", "read"),
    [
        ("yes | no | n", "YES", "yes"),
        ("yes | no | n", " ", "n"),
        ("coffee_shop | pub", "Coffee shop", "coffee_shop"),
        ('"N" | "S" | n', "N", '"N"'),
        ('"N" | "S" | n', "n", '"N"'),
        ("Text | n", "n", '"n"'),
        ("Text", "04", '"04"'),
        ("Text | Int", "04", "04"),
        ("Text | Int", "2.5", '"2.5"'),
        ("Int", "many", '"many"'),
    ],
)
def test_a_cell_is_read_by_its_arguments_type(members, cell, read):
    forms = FormReader(grammar(f"type T = {members}\ninput columns -> S(my_cell)\nS(T) -> x"))
    assert str(forms.of_row(Row(columns={"My Cell": cell, "other": "x"}))) == f"S({read})"


def test_the_type_of_a_relations_members_counts():
    forms = FormReader(grammar("input json -> R(x)\nrelation R = A | B\nA(up) -> a\nB(Int) -> b"))
    assert str(forms.read('[{"x": "UP"}, {"x": 3}]')) == "R(up) R(3)"


def test_neighbours_differences_and_places():
    text = """
    type P = only | first | middle | last
    type V = Number | n
    input json
        -> S(position, index, count, x - previous.x, next.x)
    S(P, V1, V2, V3, V4) -> x
    """
    forms = FormReader(grammar(text))
    assert str(forms.read('[{"x": 1}, {"x": 3.5}, {"x": 2}]')) == (
        "S(first, 1, 3, n, 3.5) S(middle, 2, 3, 2.5, 2) S(last, 3, 3, -1.5, n)"
    )
    with pytest.raises(InputError, match=r'must be a number .* "far"'):
        forms.read('[{"x": 1}, {"x": "far"}]')


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("Gust(30, n, n)", "column 1: Gust is undefined.*Did you mean Gusts"),
        ("Gusts(30)", "takes 3 arguments, but has 1"),
        ("Gusts(30 n)", "column 10"),
    ],
)
def test_a_wrong_form_says_where(form, cause):
    with pytest.raises(InputError, match=cause):
        FormReader(grammar(GUSTS)).read(form)
