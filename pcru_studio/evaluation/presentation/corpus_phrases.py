"""The phrases of a corpus's text, where the grammar could have written it from the same data."""

from bisect import bisect_left
from functools import lru_cache

from pcru_studio.engine.corpus.markup import markup_of, visible
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.corpus.tokens import Token, match_key, tokenise
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.forest.pin import Place
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.realisation import Realisation
from pcru_studio.engine.treebank.treebanker import Treebanker
from .input_form import InputForm
from .phrases import Phrase, trace_phrases

_LONGEST = 2_000  # characters of a text that is worth the wait


def corpus_phrases(grammar: Grammar, row: Row, input_form: InputForm) -> list[Phrase]:
    """The phrases of the generated text that has the same words, if there is one."""
    model, treebanker = _tools(grammar)
    if len(row.text) > _LONGEST or not treebanker.is_bound(row, False):
        return []
    if not treebanker.derives(row):
        return []
    form = model.form(row)
    try:
        realised = _with_rules(model, form, [each.rule for each in treebanker.parse(row).tree()])
    except PcruError:  # the text says its fields in an order that generation never takes
        return []
    own, made = (_tokens(text, grammar) for text in (row.text, realised.text))
    is_same = [match_key(each.text) for each in own] == [match_key(each.text) for each in made]
    if not is_same or len(form.records or form.items) != len(input_form.parts):
        return []
    starts, phrases = [token.start for token in made], []
    for start, end, cells in trace_phrases(model, form, input_form, realised):
        if tokens := own[bisect_left(starts, start) : bisect_left(starts, end)]:
            phrases.append(Phrase(tokens[0].start, tokens[-1].end, cells))
    return phrases


@lru_cache(maxsize=1)
def _tools(grammar: Grammar) -> tuple[Model, Treebanker]:
    return Model(grammar), Treebanker(grammar)


def _with_rules(model: Model, form: Form, rules: list[int]) -> Realisation:
    """Generate, overriding each choice in turn until the derivation has these rules."""
    forced: dict[Place, str] = {}
    while True:
        realised = model.realise(form, forced=forced)
        pairs = enumerate(zip(realised.choices, rules, strict=False))
        at = next((at for at, (choice, rule) in pairs if choice.rule != rule), None)
        if at is None or realised.place(at) in forced:
            return realised
        forced[realised.place(at)] = model.grammar.rules[rules[at]].text


def _tokens(text: str, grammar: Grammar) -> list[Token]:
    shown, offsets = visible(text, markup_of(grammar.output))
    return [Token(offsets[t.start], offsets[t.end - 1] + 1, t.text) for t in tokenise(shown)]
