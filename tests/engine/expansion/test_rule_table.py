from random import Random

import pytest

from pcru_studio.engine.expansion.compiled import takes
from pcru_studio.engine.expansion.matching import Matcher
from pcru_studio.engine.grammar.values import constant, number, string
from tests.support.grammars import grammar

TYPES = """
type Low = 0..3
type Gap = Low except 2
type High = 3..
type Part = 0.5..2.5
type Named = p | "p" | "q" | n
type Other = Text except "q"
"""
NUMBERS = ["-1", "0", "0.25", "0.5", "1", "1.5", "2", "2.5", "2.75", "3", "04", "4", "5", "900"]
PATTERNS = [*NUMBERS, "p", "n", '"q"', "Low", "Gap", "High", "Part", "Named", "Other", "Number"]
VALUES = [*map(number, NUMBERS), *map(constant, "pqn"), *map(string, ["p", "q", "n", "", "r"])]


@pytest.mark.parametrize("seed", range(30))
def test_values_that_share_a_match_are_taken_by_the_same_rules(seed):
    chance = Random(seed)
    patterns = chance.sample(PATTERNS, chance.randint(1, 8))
    lines = [f"R({p}) -> " + (f"{{{p}}}" if p.istitle() and seed % 2 else "x") for p in patterns]
    matcher = Matcher(grammar(TYPES + "\n".join(lines)))
    for value in chance.sample(VALUES, len(VALUES)) * 2:
        taking = [rule for rule in matcher.patterns("R") if takes(rule, 0, value)]
        assert matcher.match("R", [value]) == taking
