import csv
import re
from itertools import product

import pytest

import pcru_studio
from pcru_studio.engine.bundled import folder
from tests.grammars.claims import sentences

FIELDS = ("pieces", "colour", "material", "waterproof", "washable", "grams", "extra", "price")


@pytest.fixture(scope="module")
def grammar():
    return pcru_studio.load_grammar("products")


def row(**cells):
    return dict.fromkeys(FIELDS, "") | {"model": "Tal", "kind": "hat"} | cells


def texts(grammar, **cells):
    found = pcru_studio.expand(grammar, row(**cells)).realisations()
    return {text.replace("\xa0", " ") for text in found}


def details(grammar, **cells):
    return {each for text in texts(grammar, **cells) for each in sentences(text)[1:]}


@pytest.mark.parametrize(
    ("cells", "nominative", "accusative", "subjects"),
    [
        ({"kind": "hat"}, "ein roter Hut", "einen roten Hut", ["Der Hut ist", "Er ist"]),
        ({"kind": "mat"}, "eine rote Matte", "eine rote Matte", ["Die Matte ist", "Sie ist"]),
        ({"kind": "tent"}, "ein rotes Zelt", "ein rotes Zelt", ["Das Zelt ist", "Es ist"]),
        ({"pieces": 2}, *["ein Set mit zwei roten Hüten"] * 2, ["Die Hüte sind"]),
        ({"pieces": 1000}, *["ein Set mit 1.000 roten Hüten"] * 2, ["Die Hüte sind"]),
    ],
)
def test_gender_case_and_number_agree(grammar, cells, nominative, accusative, subjects):
    openings = [f"„Tal“ ist {nominative}.", f"Unter dem Namen „Tal“ führen wir {accusative}."]
    plain = [re.sub(r" rote\w?", "", each) for each in openings]
    later = [f"{opening} {subject} rot." for opening in plain for subject in subjects]
    assert texts(grammar, colour="red", **cells) == {*openings, *later}


@pytest.mark.parametrize(
    ("extra", "nominative", "dative"),
    [
        ("strap", "ein Tragegurt", "einem Tragegurt"),
        ("cover", "eine Schutzhülle", "einer Schutzhülle"),
        ("repair kit", "ein Reparaturset", "einem Reparaturset"),
    ],
)
def test_an_extra_has_its_own_gender(grammar, extra, nominative, dative):
    assert details(grammar, pieces=3, extra=extra) == {
        f"Zum Lieferumfang gehört {nominative}",
        f"Die Hüte werden mit {dative} geliefert",
    }


def test_a_colour_that_takes_no_ending_has_a_stem_that_does(grammar):
    found = texts(grammar, colour="pink")
    assert {"„Tal“ ist ein rosafarbener Hut.", "„Tal“ ist ein Hut. Er ist rosa."} <= found


@pytest.mark.parametrize(("waterproof", "washable"), list(product(("yes", "no", ""), repeat=2)))
def test_every_text_says_each_field_once_and_truly(grammar, waterproof, washable):
    cells = {"colour": "blue", "material": "wool", "grams": 1250, "extra": "cover", "price": 1049.9}
    found = texts(grammar, waterproof=waterproof, washable=washable, **cells)
    assert len(found) > 50
    for text in found:
        for words in ("blau", "Wolle", " 1,25 kg", "Schutzhülle", " 1.049,90 €"):
            assert text.count(words) == 1, text
        for word, answer in (("wasserdicht", waterproof), ("waschbar", washable)):
            said = [
                "no" if no else "yes" for no in re.findall(f"(nicht |weder |noch )?{word}", text)
            ]
            assert said == [answer] * bool(answer), text
        assert not re.search(r"Schutzhülle.*\b(Er|Sie|Es)\b", text)


@pytest.mark.parametrize(
    ("cells", "sentence"),
    [
        ({"grams": 999}, "Die Hüte wiegen zusammen 999 g"),
        ({"grams": 1000}, "Die Hüte wiegen zusammen 1 kg"),
        ({"grams": 12_345}, "Die Hüte wiegen zusammen 12,345 kg"),
        ({"grams": 0}, "Zum Gewicht liegt keine Angabe vor"),
        ({"price": 0}, "Das Set ist kostenlos"),
    ],
)
def test_amounts_at_their_edges(grammar, cells, sentence):
    assert details(grammar, pieces=2, **cells) == {sentence}


@pytest.mark.parametrize(
    ("field", "cell"),
    [("colour", "teal"), ("material", "red"), ("extra", "lid"), ("washable", "maybe"),
     ("price", -5)],
)  # fmt: skip
def test_a_row_that_cannot_be_said_is_refused_by_its_value(field, cell):
    with pytest.raises(pcru_studio.PcruError, match=f'{field} = "?{cell}'):
        pcru_studio.load_model("products").generate(row(**{field: cell}))


def test_a_kind_that_the_lexicon_lacks_is_given_no_gender():
    with pytest.raises(pcru_studio.PcruError, match="no text"):
        pcru_studio.load_model("products").generate(row(kind="canoe"))


def test_every_noun_of_the_lexicon_can_be_used(grammar):
    with (folder("grammars") / "products-nouns.csv").open(encoding="utf-8") as file:
        for noun in csv.DictReader(file):
            assert len(texts(grammar, kind=noun["key"], colour="red")) == 6
            # The dative plural adds n, unless the plural ends in n or s.
            dative = noun["plural"] + "n" * (noun["plural"][-1] not in "ns")
            assert f"„Tal“ ist ein Set mit zwei {dative}." in texts(
                grammar, kind=noun["key"], pieces=2
            )


def test_training_finds_the_habits_of_the_corpus(grammar):
    cells = row(colour="blue", waterproof="yes", washable="no", grams=1250, price=89.9)
    text = (
        "„Tal“ ist ein blauer Hut. Er ist wasserdicht, aber nicht waschbar. "
        "Er wiegt 1,25\xa0kg. Der Preis beträgt 89,90\xa0€."
    )
    model = pcru_studio.train(grammar, pcru_studio.load_corpus("products-synthetic"))
    assert model.generate(cells) == text != pcru_studio.load_model("products").generate(cells)
