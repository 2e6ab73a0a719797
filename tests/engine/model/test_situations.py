from pcru_studio import Model, Row
from pcru_studio.engine.expressions.data import as_text
from pcru_studio.engine.expressions.evaluator import Evaluator
from pcru_studio.engine.grammar.terms import Computed
from pcru_studio.engine.model.situations import situations
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.phrases import trace_phrases
from tests.support.data_brute_force import data_cases
from tests.support.grammars import grammar


def test_each_printed_value_of_a_random_grammar_is_that_of_its_record_and_has_a_cell():
    in_lists = 0
    for source, data, *_, derivations in data_cases(120):
        if not derivations:
            continue
        model = Model(grammar(source.text))
        form, evaluator = model.form(data), Evaluator(model.grammar)
        realised = model.realise(form, "random")
        found = situations(model.expander, form, realised)
        input_form = FormBuilder(model.grammar).of(Row(input=data))
        phrases = trace_phrases(model, form, input_form, realised)
        for word, (terminal, _), scope in zip(
            realised.words, realised.sources, found.words, strict=True
        ):
            for each in terminal.variables() if terminal else ():
                if isinstance(each, Computed) and each.reads_fields:
                    variables = found.choices[word.choice].variables
                    value = as_text(evaluator.value(each.expression, scope, variables), "en")
                    assert value in realised.text[word.start : word.end], (source.text, data)
                    assert any(p.cells for p in phrases if p.start <= word.start < p.end), (
                        source.text
                    )
                    in_lists += bool(scope.outer)
    assert in_lists > 10
