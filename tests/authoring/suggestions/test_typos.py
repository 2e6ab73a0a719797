import pytest

TEXT = "S(Int) -> wind Verb to {Int}\nVerb -> rising | up"


def rows(verb, count):
    return [f"S({n}): wind {verb} to {n}" for n in range(count)]


@pytest.mark.parametrize("slip", ["risng", "rissing", "rizing", "risign", "ising", "risings"])
def test_one_slip_is_flagged_and_gets_no_rule(case, slip):
    found = case(TEXT, *rows("rising", 2), *rows(slip, 1) * 2).suggest()
    assert (found.typos, found.edits) == ({(slip, "rising"): (2, 3)}, ())


@pytest.mark.parametrize(
    ("text", "typo"),
    [("wind risingto 0", ("risingto", "rising to")), ("WIND RISNG TO 0", ("RISNG", "RISING"))],
)
def test_a_lost_space_and_a_slip_in_capitals(case, text, typo):
    assert case(TEXT, *rows("rising", 2), f"S(0): {text}").suggest().typos == {typo: (2,)}


@pytest.mark.parametrize(
    ("word", "times", "right_times", "is_typo"),
    [
        ("rizng", 1, 2, False),  # two slips
        ("uq", 1, 2, False),  # too short to tell
        ("mind", 1, 2, False),  # "wind" does not fit there
        ("rizing", 2, 1, False),  # commoner than the known word
        ("rizing", 3, 29, False),  # a habit,
        ("rizing", 3, 30, True),  # unless the known word is ten times as common
    ],
)
def test_a_word_that_is_no_slip_gets_a_rule(case, word, times, right_times, is_typo):
    found = case(TEXT, *rows("rising", right_times), *rows("up", 2), *rows(word, times)).suggest()
    assert bool(found.typos) == is_typo
    assert [each.rule for each in found.edits] == ([] if is_typo else [f"Verb -> {word}"])
