import json

import pytest

from pcru_studio import Row
from pcru_studio.authoring.suggestions.ranking import suggest
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.grammars import grammar

RULES = """
input json -> S
say year, mac
S -> sales Moved . {each xs: Item} {rest: Detail .}
Moved when g > 0 -> rose {percent(g)}
Moved when g < 0 -> fell {percent(-g)}
Item -> {name} sold .
Detail -> it opened in {year}
Detail says mac = "yes" -> it has macs
Detail says mac = "no" -> it has none
"""


@pytest.mark.parametrize(
    ("text", "record", "rule"),
    [
        ("sales jumped 5%.", {}, "Moved when g > 0 -> jumped {percent(g)}"),
        ("sales rose 5%. Elm traded.", {"xs": [{"name": "Elm"}]}, "Item -> {name} traded."),
        ("sales rose 5%. founded in 1990.", {"year": 1990}, "Detail -> founded in {year}"),
        ("sales rose 5%. it lacks macs.", {"mac": "no"}, 'Detail says mac = "no" -> it lacks macs'),
    ],
)
def test_a_suggestion_keeps_the_condition_and_freezes_no_value(text, record, rule):
    rules, rows = grammar(RULES), [Row(text, json.dumps({"g": 0.05, **record}))]
    found = suggest(rules, rows, Treebanker(rules).summaries(rows))
    assert [each.rule for each in found.edits] == [rule]
