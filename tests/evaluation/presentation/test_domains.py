import pytest

from pcru_studio import load_corpus, load_grammar
from pcru_studio.evaluation.presentation.domains import picture_of, reader_form
from pcru_studio.evaluation.presentation.form_builder import FormBuilder


def example_form(name):
    row = load_corpus(f"{name}-synthetic").rows[0]
    return FormBuilder(load_grammar(name)).of(row)


def test_only_the_wind_reader_has_a_form_of_its_own():
    readers = [None, "slots", "json", "columns", "wind"]
    assert [reader for reader in readers if reader_form(reader)] == ["wind"]


@pytest.mark.parametrize("name", ["restaurant", "football", "leaflet"])
def test_a_domain_other_than_weather_gets_no_wind_form_or_picture(name):
    input_form = example_form(name)
    assert input_form.facts() and input_form.noun == "Part"
    assert picture_of(input_form) is None


@pytest.mark.parametrize("name", ["wind", "marine", "shipping"])
def test_a_wind_gets_its_picture_whatever_its_reader(name):
    assert picture_of(example_form(name)).title == "The wind over time"
