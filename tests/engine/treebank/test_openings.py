from itertools import product
from random import Random

import pytest

from pcru_studio import Row
from pcru_studio.engine.treebank import openings
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.grammars import grammar

RULES = """
S -> A B | S A | b S b | a a {Text} b
A -> a | a a | B a
B -> b | "" | b A
"""


def result(treebanker, text):
    parse = treebanker.parse(Row(text))
    return parse.summary(), [parse.tree(rank) for rank in range(min(parse.trees, 3))]


@pytest.mark.parametrize("room", [40, openings.MAX_SIZE])
def test_a_text_parses_alike_whatever_was_parsed_before_it(room, monkeypatch):
    monkeypatch.setattr(openings, "MAX_SIZE", room)
    rules = grammar(RULES)
    texts = [" ".join(words) for size in (1, 2, 3, 7) for words in product("ab", repeat=size)]
    shared = Treebanker(rules)
    for text in Random(0).choices([*texts, "a a c b", "a a c c b", "b c"], k=200):
        assert result(shared, text) == result(Treebanker(rules), text), text
