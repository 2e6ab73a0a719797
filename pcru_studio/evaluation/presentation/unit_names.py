"""The words that are units, and the unit in a field's name or label."""

import regex

CURRENCIES = {"EUR": "€", "GBP": "£", "USD": "$", "JPY": "¥", "INR": "₹"}
_OTHER_CURRENCIES = "CHF CNY CAD AUD NZD SEK NOK DKK PLN CZK HUF BRL MXN ZAR"
_SHORT = (
    "mm cm m km ft mi mg g kg lb lbs oz ml l mph km/h m/s ms sec secs mins hrs kW kWh MW MWh"
    " mAh Hz kHz MHz GHz KB MB GB TB Mbps hPa mbar psi kcal rpm bpm dB ppm hp sqm m² % °C °F °"
)
_LONG = (
    "knot mile yard metre meter kilometre kilometer centimetre centimeter millimetre millimeter"
    " gram kilogram tonne ton ounce litre liter gallon pound euro dollar cent second minute hour"
    " day week month year degree watt volt calorie point star acre hectare"
)
# Each spelling in small letters, with how it is shown.
_ABBREVIATIONS = {
    **{each.casefold(): each for each in f"{_SHORT} {_OTHER_CURRENCIES}".split()},
    **{each.casefold(): sign for code, sign in CURRENCIES.items() for each in (code, sign)},
    **dict.fromkeys(("pct", "percent"), "%"),
    **dict.fromkeys(("kmh", "kph"), "km/h"),
    **dict.fromkeys(("kt", "kts"), "knots"),
    "celsius": "°C",
    "fahrenheit": "°F",
}
_UNITS = {
    **_ABBREVIATIONS,
    **{word + ending: f"{word}s" for word in _LONG.split() for ending in ("", "s")},
    **dict.fromkeys(("inch", "inches"), "inches"),
    **dict.fromkeys(("foot", "feet"), "feet"),
}
_BRACKETED = regex.compile(r"(.+?)\s*[(\[](?:in )?([^()\[\]]+)[)\]]")
_WORDS = regex.compile(r"[\s_]+|(?<=\p{Ll})(?=\p{Lu}{2})")


def unit_named(word: str) -> str:
    """How a unit is shown, or "" if the word is none."""
    return _UNITS.get(word.casefold(), "")


def split_unit(label: str) -> tuple[str, str]:
    """The label and its unit, from "Speed (mph)" or "Price eur". "Goals (home)" has none."""
    if found := _BRACKETED.fullmatch(label):
        inner = found[2]
        is_unit = unit_named(inner) or inner in ("min", "s", "h", "in")
        if is_unit or regex.search(r"[\p{Sc}%°]|^\w{1,3}/\w{1,3}$", inner):
            return found[1], _ABBREVIATIONS.get(inner.casefold(), inner) if inner[1:] else inner
        return label, ""
    *words, last = _WORDS.split(label)
    unit = _ABBREVIATIONS.get(last.casefold(), "")
    if last.upper() in ("C", "F") and "temp" in label.casefold():
        unit = f"°{last.upper()}"
    # "Cost per kg" is not in kilograms, and "Size L" is not in litres.
    if not (unit and words) or words[-1].casefold() == "per" or last in ("L", "M", "G"):
        return label, ""
    return " ".join(words[:-1] if words[1:] and words[-1] == "in" else words), unit
