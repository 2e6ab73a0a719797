import subprocess
import sys
from decimal import Decimal as D

import pytest

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expressions import formats as f


def spaced(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("written", "name"),
    [("en", "en"), ("en-gb", "en_GB"), ("EN_gb", "en_GB"), ("zh-tw", "zh_Hant_TW")],
)
def test_a_language_is_named_in_any_case(written, name):
    assert f.locale_name(written) == name


def test_languages_have_english_names():
    assert f.language_names()["de_CH"] == "German (Switzerland)"
    assert "root" not in f.language_names()


@pytest.mark.parametrize(
    ("amount", "places", "want"),
    [
        ("2.5", 0, "3"),
        ("-2.5", 0, "-3"),
        ("0.125", 2, "0.13"),
        ("-0.004", 2, "0.00"),
        ("1250", -2, "1300"),
        ("-49", -2, "0"),
        ("9" * 100 + ".5", 0, "1" + "0" * 100),
    ],
)
def test_halves_round_away_from_zero(amount, places, want):
    assert str(f.rounded(D(amount), places)) == want


@pytest.mark.parametrize(
    ("amount", "places", "language", "want"),
    [
        ("1234.5", 2, "en", "1,234.50"),
        ("1499.5", 2, "de", "1.499,50"),
        ("1234567.5", 1, "de_CH", "1'234'567.5"),
        ("-12345678", 0, "en_IN", "-1,23,45,678"),
        ("1250", -2, "en", "1,300"),
        ("-0.2", 0, "fr", "0"),
        ("1" * 99 + "." + "2" * 100, 100, "en", ",".join(["111"] * 33) + "." + "2" * 100),
    ],
)
def test_numbers(amount, places, language, want):
    assert f.write_number(D(amount), places, language).replace("’", "'") == want


def test_percentages():
    assert f.write_percent(D("0.145"), 0, "en") == "15%"
    assert f.write_percent(D("0.124"), 1, "de") == "12,4\xa0%"
    assert f.write_percent(D("-0.124"), 0, "tr") == "-%12"
    assert f.write_percent(D("0.124" + "9" * 60), 0, "en") == "12%"


@pytest.mark.parametrize(
    ("amount", "currency", "places", "language", "want"),
    [
        ("49.9", "eur", None, "en", "€49.90"),
        ("-1234.5", "EUR", None, "de", "-1.234,50 €"),
        ("1234.5", "JPY", None, "en", "¥1,235"),
        ("2.5", "GBP", 0, "en_GB", "£3"),
        ("12", "CHF", None, "en", "CHF 12.00"),
        ("-0.001", "USD", None, "en", "$0.00"),
    ],
)
def test_money(amount, currency, places, language, want):
    assert spaced(f.write_money(D(amount), currency, places, language)) == want


@pytest.mark.parametrize(
    ("amount", "places", "language", "want"),
    [
        ("2500000", 2, "en", "2.5 million"),
        ("1234567890", 2, "en", "1.23 billion"),
        ("999999", 1, "en", "1 million"),
        ("999.96", 1, "en", "1 thousand"),
        ("-2500000", 0, "en", "-3 million"),
        ("12.50", 3, "en", "12.5"),
        ("-0.04", 1, "en", "0"),
        ("1.2345e18", 0, "en", "1,234,500 trillion"),
        ("1000001", 1, "de", "1 Million"),
        ("1500000", 1, "de", "1,5 Millionen"),
        ("1500000", 1, "fr", "1,5 million"),
        ("1000", 1, "fr", "mille"),
        ("2000000", 1, "pl", "2 miliony"),
        ("5000000", 1, "pl", "5 milionów"),
        ("2500000", 1, "pl", "2,5 miliona"),
        ("1234", 1, "ja", "1,234"),
        ("12345678", 0, "ja", "1,235万"),
        ("99999999", 1, "ja", "1億"),
    ],
)
def test_compact_numbers(amount, places, language, want):
    assert spaced(f.write_compact(D(amount), places, language)) == want


def test_short_compact_numbers():
    assert f.write_compact(D(1250000), 1, "en", short=True) == "1.3M"
    assert spaced(f.write_compact(D(1250000), 1, "de", short=True)) == "1,3 Mio."


def test_a_pattern_with_no_digits_never_drops_a_sign():
    assert f.write_compact(D(-1000), 0, "it").startswith("-1")
    assert "-2" in f.write_unit(D(-2), "hour", 0, "ar")


@pytest.mark.parametrize(
    ("amount", "unit", "places", "language", "short", "want"),
    [
        ("3", "kilometer", 0, "en_GB", False, "3 kilometres"),
        ("1.2", "Kilometre", 0, "en", False, "1 kilometer"),
        ("1", "hour", 1, "en", False, "1.0 hours"),
        ("-2.5", "celsius", 0, "en", True, "-3°C"),
        ("5", "hour", 0, "pl", False, "5 godzin"),
        ("30", "mile per hour", 0, "en", True, "30 mph"),
    ],
)
def test_units(amount, unit, places, language, short, want):
    assert spaced(f.write_unit(D(amount), unit, places, language, short)) == want


def test_plural_categories():
    assert [f.plural_category(D(x), "en") for x in ("1", "1.0", "-1")] == ["one", "other", "one"]
    assert f.plural_category(D("1" * 90 + "22"), "pl") == "few"


def test_lists():
    assert f.list_separators(3, "and", "en") == [", ", ", and "]
    assert f.list_separators(4, "or", "en_GB") == [", ", ", ", " or "]
    assert f.list_separators(1, "and", "en") == f.list_separators(0, "and", "en") == []
    assert f.write_list(["{0}", "{1}", "{"], "and", "de") == "{0}, {1} und {"
    assert f.write_list([], "and", "de") == ""
    assert f.write_list(["a", "b"], "or", "mi") == "a, b rānei"


@pytest.mark.parametrize(
    "text",
    [
        "padres e hijos",
        "Juan e Íñigo",
        "Juan e <b>Inés</b>",
        "agua y hielo",
        "siete u ocho",
        "mujer u hombre",
        "10 u 11",
        "10 o 110",
        "10 u 11.000",
        "7 u 80",
    ],
)
def test_spanish_conjunctions_go_by_the_next_sound(text):
    first, word, second = text.split()
    assert f.write_list([first, second], "and" if word in "ye" else "or", "es_MX") == text


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (f.locale_name, ["de_US"], "de_AT"),
        (f.locale_name, ["root"], "no language"),
        (f.rounded, [D(1), 10**9], "places"),
        (f.write_number, [D("NaN"), 0, "en"], "not a number"),
        (f.write_percent, [D("1e999999"), 0, "en"], "too large"),
        (f.write_money, [D(1), "euro", None, "en"], "no currency 'euro'"),
        (f.write_unit, [D(1), "eter", 0, "en"], "no unit 'eter'.*meter"),
        (f.write_unit, [D(1), "hour", 0, "bem"], "no rules"),
        (f.write_compact, [D(10**9), 0, "bem"], "no rules"),
        (f.write_list, [["a", "b"], "or", "bem"], "no rules"),
        (f.write_list, [["a"], "but", "en"], "'but'"),
        (f.list_separators, [2, "or", "mi"], "around"),
    ],
)
def test_mistakes_are_named(function, arguments, message):
    with pytest.raises(InputError, match=message):
        function(*arguments)


def test_english_arithmetic_and_dates_are_read_without_babel():
    code = (
        "import sys, decimal\n"
        "from pcru_studio.engine.expressions import dates, formats, number_words\n"
        "formats.rounded(decimal.Decimal(1), 2), formats.decimal_mark(formats.locale_name('en'))\n"
        "dates.read_moment('1 May 2026', 'en'), dates.read_moment('Leeds 2', 'en')\n"
        "dates.check_pattern('d MMMM')\n"
        "sys.exit('babel' in sys.modules or 'unicode_rbnf' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
