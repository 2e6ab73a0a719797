import pytest

from pcru_studio.authoring.editing.changes import apply_fix

RULES = "\nS(Kind) -> it is {Kind} now"


@pytest.mark.parametrize(
    ("members", "values", "shown", "wanted"),
    [
        ("1..10", ["12", "15"], "1..15", "1..15"),
        ("5 .. 10 | n  # knots", ["2", "12"], "2..12", "2..12 | n  # knots"),
        ("0..2.5", ["4"], "0..4.0", "0..4.0"),  # with no decimal point, it would lose 1.5
        ("0.5..5", ["-1"], "-1..5.0", "-1..5.0"),
        ("0.5..", ["0"], "0.0..", "0.0.."),
        ("0.0..2.5", ["4"], "0.0..4", "0.0..4"),
        ("5..", ["3"], "3..", "3.."),
        ("..5", ["8"], "..8", "..8"),
        ("1 | 2", ["9", "4"], "… | 4 | 9", "1 | 2 | 4 | 9"),
        ("1..2 | 8..9", ["5"], "… | 5", "1..2 | 8..9 | 5"),
        ("rain\n  | snow", ["hail"], "… | hail", "rain\n  | snow | hail"),
        ("rain | snow except snow", ["hail"], "… | hail", "rain | snow | hail except snow"),
        ('"Elm Inn"', ['"Oak Inn"'], '… | "Oak Inn"', '"Elm Inn" | "Oak Inn"'),
    ],
)
def test_a_type_takes_the_values_that_its_rule_would_say(case, members, values, shown, wanted):
    rows = ["S({}): it is {} now".format(value, value.strip('"')) for value in values]
    given = case(f"type Kind = {members}{RULES}", *rows)
    [found] = given.suggest().edits
    assert found.kind == "type" and found.title == f"Widen type Kind = {shown}"
    assert found.rows == tuple(range(len(values)))
    assert apply_fix(given.sources, found.fix) == {"g": f"type Kind = {wanted}{RULES}"}


def test_a_wider_range_loses_no_row(case):
    rows = [f"S({value}): it is {value} now" for value in (1.5, 4)]
    given = case(f"type Kind = 0..2.5{RULES}", *rows)
    [found] = given.suggest().edits
    after = case(apply_fix(given.sources, found.fix), *rows)
    assert [summary.status for summary in after.summaries] == ["full", "full"]


def test_a_text_with_no_input_widens_the_type_of_the_placeholder(case):
    given = case(f"type Kind = 1..10{RULES}", "it is 12 now")
    assert given.gains() == [("type Kind = 1..12", (0,))]


def test_a_built_in_type_is_never_widened(case):
    assert case("S(Int) -> it is {Int} now", "S(2.5): it is 2.5 now").gains() == []
