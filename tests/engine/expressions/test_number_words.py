import random
from decimal import Decimal as D

import pytest

from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expressions.number_words import (
    forms,
    read_words,
    write_ordinal,
    write_ordinal_words,
    write_words,
)

LANGUAGES = ["en", "en_GB", "de", "fr", "es", "it", "pt", "nl", "cs", "pl", "ru", "sv", "tr", "ja"]


@pytest.mark.parametrize(
    ("language", "form", "amount", "want"),
    [
        ("en", "", "0", "zero"),
        ("en", "", "-0.0", "zero"),
        ("en", "", "21.0", "twenty-one"),
        ("en", "", "-1.050", "minus one point zero five"),
        ("en", "", "0.000000001", "zero point " + "zero " * 8 + "one"),
        ("en", "", "9000000000000001", "nine quadrillion one"),
        ("en", "year", "1984", "nineteen eighty-four"),
        ("en_GB", "", "101", "one hundred and one"),
        ("en_IN", "", "200000", "two lakh"),
        ("de", "", "1", "eins"),
        ("de", "n", "1", "ein"),
        ("de", "en", "1", "einen"),
        ("de", "f", "1.5", "eins Komma fünf"),
        ("de_AT", "", "21e6", "einundzwanzig Millionen"),
        ("de_CH", "", "30", "dreissig"),
        ("fr", "Feminine", "1", "une"),
        ("fr", "", "2e8", "deux cents millions"),
        ("fr_BE", "", "70", "septante"),
        ("es", "", "1.05", "uno coma cero cinco"),
        ("es_MX", "", "1.5", "uno punto cinco"),
        ("es", "", "21e6", "veintiún millones"),
        ("es", "f", "200000", "doscientas mil"),
        ("it", "", "1001", "milleuno"),
        ("pt", "", "1001", "mil e um"),
        ("pt_AO", "", "1e9", "mil milhões"),
        ("nl", "", "22", "tweeëntwintig"),
        ("cs", "", "2e9", "dvě miliardy"),
        ("cs", "", "5e9", "pět miliard"),
        ("pl", "", "22000", "dwadzieścia dwa tysiące"),
        ("pl", "", "1.05", "jeden przecinek zero pięć"),
        ("pl", "f genitive", "2", "dwóch"),
        ("ru", "", "1.05", "одна целая пять сотых"),
        ("ru", "", "21e6", "двадцать один миллион"),
        ("sv", "", "-3", "minus tre"),
        ("nb", "", "8", "åtte"),
        ("sr_Latn_RS", "", "3", "tri"),
    ],
)
def test_words(language, form, amount, want):
    assert write_words(D(amount), form, language) == want


@pytest.mark.parametrize(
    ("language", "form", "amount", "words", "digits"),
    [
        ("en", "", 22, "twenty-second", "22nd"),
        ("en", "", 111, "one hundred eleventh", "111th"),
        ("en", "", 1001, "one thousand first", "1,001st"),
        ("fr", "", 1, "premier", "1er"),
        ("fr", "f", 1, "première", "1re"),
        ("fr_CA", "", 81, "quatre-vingt-unième", "81e"),
        ("fr", "", 101, "cent unième", "101e"),
        ("de", "f", 3, "dritte", "3."),
        ("de", "er", 3, "dritter", "3."),
        ("es", "f", 3, "tercera", "3.ª"),
        ("sv", "", 1, "första", "1:a"),
        ("ru", "", 200, "двухсотый", "200-й"),
        ("ru", "f", 301, "триста первая", "301-я"),
    ],
)
def test_ordinals(language, form, amount, words, digits):
    assert write_ordinal_words(D(amount), form, language) == words
    assert write_ordinal(D(amount), form, language) == digits


@pytest.mark.parametrize(
    ("function", "amount", "form", "language", "message"),
    [
        (write_words, "1e18", "", "en", "no rule for"),
        (write_words, "1", "dual", "fr", "feminine, masculine"),
        (write_words, "1", "f", "en", "no form 'f'"),
        (write_words, "1", "", "bem", "no rules"),
        (write_words, "1", "", "az_Cyrl", "no rules"),
        (write_words, "1", "", "hi_Latn", "no rules"),
        (write_words, "3000", "", "sl", "no rule for"),  # CLDR would say two thousand
        (write_ordinal_words, "600", "", "hr", "no rule for"),  # and sixth
        (write_ordinal_words, "3", "", "cs", "no rules"),
        (write_ordinal_words, "1.5", "", "en", "no ordinal"),
        (write_ordinal, "-1", "", "en", "no ordinal"),
        (write_ordinal, "3", "dual", "cs", "feminine"),
        (write_ordinal, "3", "", "cy", "no rules"),
        (write_ordinal, "3", "", "uk", "no rule for"),
    ],
)
def test_what_cannot_be_written_is_refused(function, amount, form, language, message):
    with pytest.raises(InputError, match=message):
        function(D(amount), form, language)


def test_forms():
    assert {"feminine", "masculine", "masculine-plural"} <= {*forms("fr")}
    assert forms("bem") == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_that_is_written_is_read_and_no_two_numbers_are_alike(language):
    chance = random.Random(language)
    amounts = {*map(D, [*range(130), *range(100, 2300, 100), 1001, 1101, 10**6, 21 * 10**6])}
    amounts |= {D(chance.randrange(10**k)) for k in range(3, 16) for _ in range(5)}
    amounts |= {D(chance.randrange(-9999, 9999)).scaleb(-k) for k in range(4) for _ in range(9)}
    written = 0
    for form in ["", *chance.choices(forms(language) or [""], k=2)]:
        for ordinal, write in enumerate([write_words, write_ordinal_words]):
            texts = set()
            for amount in amounts:
                try:
                    text = write(amount, form, language)
                except InputError:
                    continue
                assert "\xad" not in text and text not in texts
                texts.add(text)
                read = read_words(match_keys(text), bool(ordinal), form, language)
                if amount in range(1101):
                    assert type(read) is int and read == amount, text
                else:
                    assert read is True, text
            written += len(texts)
    assert written >= len(amounts)


@pytest.mark.parametrize(
    "text", ["", "-", "goals", "point", "one two", "third", "two thousand men"]
)
def test_other_words_are_no_number(text):
    assert read_words(match_keys(text), False, "", "en") is False
