"""Corrections to CLDR's rules for spelling numbers, where they break a language's grammar."""

import re

from .locales import base_language

_NO_WORDS = "ERROR;"  # as CLDR writes it
# From these numbers on, the words are wrong ("zwei Millionenste") or are another number's too.
_LIMITS = [
    ("be", "spellout-ordinal", 2000),
    ("de", "spellout-ordinal", 10**6),
    ("es", "spellout-ordinal", 2000),
    ("ff", "spellout", 10_001),
    ("hr", "spellout-ordinal", 200),
    ("ky", "spellout-cardinal-verbose", 100_000),
    ("pt", "spellout-ordinal", 2000),
    ("sr", "spellout-ordinal", 200),
    ("zu", "spellout", 10_001),
]
# These have one ending for every number, where the language has several: "3a" in Romanian.
_WRONG_DIGIT_ORDINALS = ("az", "ky", "ro")
_RUSSIAN_HUNDREDS = {
    200: ("двух", "двести"),
    300: ("трех", "триста"),
    400: ("четырех", "четыреста"),
    500: ("пяти", "пятьсот"),
    600: ("шести", "шестьсот"),
    700: ("семи", "семьсот"),
    800: ("восьми", "восемьсот"),
    900: ("девяти", "девятьсот"),
}
# The language, the rule set, the numbers that its rules start at, the wrong text and the right one.
_REPLACEMENTS = [
    ("cs", ".*cardinal.*", r"\d(0{9}|0{15})", "masculine←", "feminine←"),  # dvě miliardy
    ("cs", ".*cardinal.*", r"\d+", "iardů", "iard"),
    ("de", ".*cardinal.*", "x.x", ".+", "=%spellout-numbering=;"),  # eins Komma fünf
    ("es", ".*cardinal-feminine", "2000", "masculine", "feminine"),  # doscientas mil
    ("fr", ".*cardinal.*", r"\d{7,}", "%%spellout-leading", "%spellout-cardinal-masculine"),
    ("fr", "cents-o|mille-o", "1", "-=%%et-unieme=", " unième"),  # cent unième
    ("fr", "cents-o|mille-o", "11", "-et-", " "),
    ("lt", ".*", "-x", "mīnus", "minus"),
    ("ru", ".*", "x.x", "целый", "целая"),
    ("sr", ".*", ".*", "‘", ""),
]


def corrected(language: str, name: str, rules: dict[str, str]) -> dict[str, str]:
    """A rule set's rules, each by the number that it starts at."""
    rules, base = dict(rules), base_language(language)
    for where, names, starts, wrong, right in _REPLACEMENTS:
        if where == base and re.fullmatch(names, name):
            for start in filter(re.compile(starts).fullmatch, rules):
                rules[start] = re.sub(wrong, right, rules[start])
    if name.startswith("digits-ordinal") and base in _WRONG_DIGIT_ORDINALS:
        return {"0": _NO_WORDS}
    for where, prefix, limit in _LIMITS:
        if where == base and name.startswith(prefix):
            kept = {at: text for at, text in rules.items() if not at.isdecimal() or int(at) < limit}
            return kept | {str(limit): _NO_WORDS}
    if base == "fr" and name == "spellout-ordinal" and "quatre-vingt" in rules["80"]:
        ends = "unième deuxième troisième quatrième cinquième sixième septième huitième neuvième"
        if "90" not in rules:
            ends += " dixième onzième douzième treizième quatorzième quinzième seizième"
            rules["97"] = "quatre-vingt-dix-→→;"
        rules |= {str(at): f"quatre-vingt-{end};" for at, end in enumerate(ends.split(), 81)}
    if name.startswith("spellout-ordinal") and base == "ru" and "100" in rules:
        for number, (stem, whole) in _RUSSIAN_HUNDREDS.items():
            rules |= {str(number): stem + rules["100"], str(number + 1): f"{whole} →→;"}
    if base == "pt" and "mil milhões" in (text := rules.get(str(10**9), "")):
        rules |= {str(10**9): re.sub("^←[^←]*← ", "", text), str(2 * 10**9): text}  # no "um mil"
    return rules
