import pytest

from tests.support.grammars import problems


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        ('S -> {list xs: I}\nI when v > 0 -> {v}\nI otherwise -> ""', 1),
        ("S -> {list xs: {each ys: {item}}}", 1),
        ('S -> {list xs: I {v}}\nI -> a | ""', 0),
        ('S -> {each xs: I}\nI -> {v} | ""', 0),
    ],
)
def test_an_item_of_a_joined_list_needs_words(rules, count):
    found = problems(f"input json -> S\n{rules}")
    assert ["leave its comma behind" in message for *_, message in found] == [True] * count
