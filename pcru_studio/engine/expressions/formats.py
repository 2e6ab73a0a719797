"""Numbers, percentages, money and measures in digits, as a language writes them.

The patterns are Babel's. Its own functions round halves to even, work to 28 digits, and take the
apostrophes of the Swiss 1'234'567 for quotation marks, so the digits are put in here.
"""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Context, Decimal, InvalidOperation, localcontext
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from pcru_studio.engine.errors import InputError
from .conjunctions import list_separators, separator_before, write_list
from .locales import ROOT, base_language, language_names, locale_name, locale_of, no_rules

if TYPE_CHECKING:
    from babel.numbers import NumberPattern

__all__ = [
    "decimal_mark",
    "language_names",
    "list_separators",
    "locale_name",
    "plural_category",
    "rounded",
    "separator_before",
    "write_compact",
    "write_list",
    "write_money",
    "write_number",
    "write_percent",
    "write_unit",
]

MAX_PLACES = 100
_MAX_DIGITS = 250  # before the point
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP, traps=[InvalidOperation])
_QUOTED = re.compile("'([^']*)'")
_SYMBOLS = {"bar", "bit", "byte", "em", "%", "‰"}  # these do for a full name in any language
_NAMED_AMOUNTS = {"zero": 0, "one": 1, "two": 2}


def rounded(amount: Decimal, places: int) -> Decimal:
    """Round halves away from zero. With -2 places, 1250 is 1300."""
    if abs(places) > MAX_PLACES:
        raise InputError(f"The number of places must be from -{MAX_PLACES} to {MAX_PLACES}.")
    result = writable(amount).quantize(Decimal((0, (1,), -places)), context=_EXACT)
    if places < 0:
        result = result.quantize(1, context=_EXACT)
    return result or result.copy_abs()


def writable(amount: Decimal) -> Decimal:
    if not amount.is_finite() or (amount and amount.adjusted() >= _MAX_DIGITS):
        raise InputError(f"{amount:.3g} is too large to write, or is not a number.")
    return amount


def decimal_mark(language: str) -> str:
    return _symbols(language)["decimal"]


def plural_category(amount: Decimal, language: str) -> str:
    """CLDR's category. Zeros after the point count: English has 1 day, but 1.0 days."""
    return _category(str(writable(amount)), language)


@lru_cache(maxsize=4096)
def _category(digits: str, language: str) -> str:
    with localcontext(_EXACT):
        return locale_of(language).plural_form(Decimal(digits))


def write_number(amount: Decimal, places: int, language: str) -> str:
    return _written(rounded(amount, places), _pattern("decimal", language), language)


def write_percent(amount: Decimal, places: int, language: str) -> str:
    hundredths = rounded(writable(amount).scaleb(2, _EXACT), places)
    return _written(hundredths, _pattern("percent", language), language)


def write_money(amount: Decimal, currency: str, places: int | None, language: str) -> str:
    """With None for `places`, as many as the currency has."""
    symbol, own_places = _currency(currency, language)
    amount = rounded(amount, own_places if places is None else places)
    text = _written(amount, _pattern("currency", language), language, is_money=True)
    # A symbol that is a word stands apart from the digits: CHF 12, but $12.
    if unicodedata.category(symbol[-1])[0] not in "SZ":
        text = re.sub(r"¤(?=\d)", "¤\xa0", text)
    if unicodedata.category(symbol[0])[0] not in "SZ":
        text = re.sub(r"(?<=\d)¤", "\xa0¤", text)
    return text.replace("¤", symbol)


def write_compact(amount: Decimal, places: int, language: str, short: bool = False) -> str:
    """2.5 million, or 2.5M, with at most so many places."""
    steps = _compact_steps(language, short)

    def step_of(number: Decimal) -> tuple[int, dict[str, "NumberPattern"]]:
        return steps[min(max(number.adjusted(), 0), len(steps) - 1) if number else 0]

    power, patterns = step_of(writable(amount))
    # Rounding may reach the next step, as 999,999 reaches a million.
    reached = rounded(amount.scaleb(-power, _EXACT), places).scaleb(power, _EXACT)
    if not reached:
        return write_number(reached, 0, language)
    power, patterns = step_of(reached)
    shown = reached.scaleb(-power, _EXACT).normalize(_EXACT)
    plain = _pattern("decimal", language)
    if not patterns:
        return _written(shown, plain, language)
    pattern = (shown == 1 and patterns.get("1")) or patterns.get(plural_category(shown, language))
    if pattern and "0" not in pattern.pattern and shown == 1:
        return _unquoted(pattern.pattern)  # mille
    if not pattern or "0" not in pattern.pattern:
        pattern = patterns["other"]
    return _written(shown, pattern, language, grouping=plain.grouping)


def write_unit(amount: Decimal, unit: str, places: int, language: str, short: bool = False) -> str:
    """3 kilometres, or 3 km."""
    patterns, amount = _unit_patterns(unit, language, short), rounded(amount, places)
    category = plural_category(amount, language)
    pattern = patterns.get(category, patterns["other"])
    # Arabic has one word for "two hours", which would drop the sign of -2.
    if "{0}" not in pattern and amount != _NAMED_AMOUNTS.get(category):
        pattern = patterns["other"]
    return pattern.replace("{0}", write_number(amount, places, language))


def _written(
    amount: Decimal,
    pattern: "NumberPattern",
    language: str,
    *,
    is_money: bool = False,
    grouping: tuple[int, int] | None = None,
) -> str:
    """Every digit of an amount, between a pattern's prefix and suffix."""
    symbols = _symbols(language)
    mark, gap = symbols["decimal"], symbols["group"]
    if is_money:
        mark, gap = symbols.get("currencyDecimal", mark), symbols.get("currencyGroup", gap)
    whole, _, fraction = f"{amount.copy_abs():f}".partition(".")
    size, later_size = grouping or pattern.grouping
    groups = []
    while whole:
        groups.append(whole[-size:])
        whole, size = whole[:-size], later_size
    digits = gap.join(reversed(groups)) + (mark + fraction if fraction else "")
    return _unquoted(pattern.prefix[amount < 0]) + digits + _unquoted(pattern.suffix[amount < 0])


@lru_cache(maxsize=1024)
def _unquoted(text: str) -> str:
    return _QUOTED.sub(lambda found: found[1] or "'", text)


@cache
def _symbols(language: str) -> dict[str, str]:
    if language == "en":
        return {"decimal": ".", "group": ","}
    return dict(locale_of(language).number_symbols["latn"])


@cache
def _pattern(kind: str, language: str) -> "NumberPattern":
    patterns = getattr(locale_of(language), f"{kind}_formats")
    pattern: NumberPattern = patterns["standard" if kind == "currency" else None]
    return pattern


@lru_cache(maxsize=1024)
def _currency(currency: str, language: str) -> tuple[str, int]:
    """A currency's symbol and its number of places."""
    from babel import numbers

    code = currency.strip().upper()
    if code == "XXX" or not numbers.is_currency(code):  # XXX is the code for no currency
        raise InputError(f"There is no currency {currency!r}. Write a code such as EUR or USD.")
    symbol = numbers.get_currency_symbol(code, locale_of(language))
    return symbol, numbers.get_currency_precision(code)


@cache
def _compact_steps(language: str, short: bool) -> list[tuple[int, dict[str, "NumberPattern"]]]:
    """For each power of ten, the power that its word stands for, and its patterns by category."""
    length = "short" if short else "long"
    own, root = (locale_of(name).compact_decimal_formats[length] for name in (language, ROOT))
    if all(
        p.pattern == root["other"][at].pattern
        for at, p in own["other"].items()
        if at in root["other"]
    ):
        raise no_rules(language, "compact numbers", "Use number().")
    steps: list[tuple[int, dict[str, NumberPattern]]] = [(0, {})]
    for power in range(1, max(map(len, own["other"]))):
        usual = own["other"].get(size := str(10**power))
        if usual is None or usual.pattern == "0":  # the language has no word for this size
            steps.append(steps[-1] if usual is None else (0, {}))
            continue
        zeros = usual.int_prec[0]
        patterns = {
            category: pattern
            for category in own
            if (pattern := own[category].get(size))
            and pattern.pattern != "0"
            and pattern.pattern.partition(";")[0].count("0") in (0, zeros)
        }
        steps.append((power + 1 - zeros, patterns))
    return steps


@lru_cache(maxsize=1024)
def _unit_patterns(unit: str, language: str, short: bool) -> dict[str, str]:
    name, length = _unit_name(unit), "short" if short else "long"
    own, root = (dict(_units(each).get(name, {}).get(length, {})) for each in (language, ROOT))
    # The root has symbols and English words, which cannot stand for a language's full name.
    word = own.get("other", "").removeprefix("{0}").strip()
    is_inherited = own == root and base_language(language) != "en" and word not in _SYMBOLS
    if not word or (is_inherited and (word in name.split("-") or not short)):
        raise no_rules(language, f"the {length} name of the unit {unit!r}")
    return own


def _unit_name(unit: str) -> str:
    """CLDR's length-kilometer, for kilometer or kilometre. Babel would match any ending."""
    names: dict[str, str] = {name.partition("-")[2]: name for name in _units("en")}
    key = re.sub(r"(met|lit)re\b", r"\1er", re.sub(r"[\s_]+", "-", unit.strip().lower()))
    if key in names or key in names.values():
        return names.get(key, key)
    near = get_close_matches(key, names) or ["kilometer", "celsius", "hour"]
    raise InputError(f"There is no unit {unit!r}. Write a name such as {', '.join(near)}.")


def _units(language: str) -> Any:
    return locale_of(language)._data["unit_patterns"]  # Babel has no public name for these
