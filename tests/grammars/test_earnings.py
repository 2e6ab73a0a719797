import re
from fractions import Fraction
from itertools import product

import pytest

import pcru_studio
from tests.grammars.claims import check, is_rounded, sentences

MONEY = r"(£[\d,.]+(?: \w+illion)?)"
RESULT = r"(broke even|(?:made|posted) a net \w+ of £[\d,.]+(?: \w+illion)?)"
SIZES = {"million": 10**6, "billion": 10**9, "trillion": 10**12}
AMOUNTS = [None, 0, 1, 950_000, 999_999, 1_000_000, 1_000_400, 1_000_600, 999_999_999, 3 * 10**12]
AMOUNTS += [-1, -950_000, -2_000_000, -2_000_001]
FIELDS = ("ended", "revenue", "prior revenue", "profit", "prior profit", "dividend", "payable")


@pytest.fixture(scope="module")
def grammar():
    return pcru_studio.load_grammar("earnings")


def row(**cells):
    given = {name.replace("_", " "): cell for name, cell in cells.items() if cell is not None}
    return dict.fromkeys(FIELDS, "") | {"company": "Elm"} | given


def texts(grammar, **cells):
    found = list(pcru_studio.expand(grammar, row(**cells)).realisations())
    assert found, cells
    return found


def is_money(written, amount):
    digits, _, word = written[1:].partition(" ")
    return amount > 0 and is_rounded(digits, Fraction(amount, SIZES.get(word, 1)), 2 * bool(word))


def is_net(written, amount):
    if written == "broke even":
        return amount == 0
    kind, money = re.search(r"a net (profit|loss) of (.*)", written).groups()
    return is_money(money, amount if kind == "profit" else -amount)


def revenue_claims(now, then):
    def is_change(words):
        if words in (None, "came to"):
            # Silence is right only where a percentage would mean nothing, or be "down 100.0%".
            return then is None or then <= 0 or now * 2000 <= then
        if "unchanged" in words or "the same" in words:
            return now == then
        percent = Fraction(100 * (now - then), then)
        if "little changed" in words:
            return then > 0 and 0 < abs(percent) < Fraction(5, 100)
        verb, digits = re.match(r"(\w+) ([\d,]+\.\d)%", words).groups()
        sign = 1 if verb in ("rose", "climbed", "increased", "up") else -1
        return then > 0 and digits != "0.0" and is_rounded(digits, sign * percent, 1)

    return {
        rf"Revenue at Elm (.*) {MONEY} in the quarter": (
            lambda words, money: is_change(words) and is_money(money, now)
        ),
        rf"Elm reported revenue of {MONEY} for the quarter(?:, (.*))?": (
            lambda money, words: is_change(words) and is_money(money, now)
        ),
        rf"Elm reported negative revenue of {MONEY} for the quarter": lambda m: is_money(m, -now),
        "Elm had no revenue in the quarter": lambda: now == 0,
        "Elm has reported its results for the quarter": lambda: now is None,
    }


def profit_claims(now, then):
    def moved(sign, direction):
        return lambda new, old: (
            new != old
            and is_money(new, sign * now)
            and is_money(old, sign * then)
            and (abs(now) - abs(then)) * direction > 0
        )

    amounts = f"to {MONEY} from {MONEY} a year earlier"
    return {
        f"Net profit (?:rose|climbed|increased) {amounts}": moved(1, 1),
        f"Net profit (?:fell|dropped|declined) {amounts}": moved(1, -1),
        f"The net loss widened {amounts}": moved(-1, 1),
        f"The net loss narrowed {amounts}": moved(-1, -1),
        "The company (?:swung|moved) to (.*) from (.*) a year earlier": (
            lambda new, old: now * then < 0 and is_net(new, now) and is_net(old, then)
        ),
        f"The company {RESULT}": lambda new: is_net(new, now),
        f"The company {RESULT}, as it did a year earlier": (
            lambda new: is_net(new, now) and now == then
        ),
        f"The company {RESULT}, much as it did a year earlier": (
            lambda new: is_net(new, now) and 0.99 < now / then < 1.01
        ),
        f"A year earlier, it {RESULT}": lambda old: is_net(old, then),
    }


def test_all_that_is_said_of_revenue_is_true(grammar):
    for now, then in product(AMOUNTS, AMOUNTS):
        for text in texts(grammar, revenue=now, prior_revenue=then):
            check(text[:-1], revenue_claims(now, then))


def test_all_that_is_said_of_profit_is_true(grammar):
    for now, then in product(AMOUNTS, AMOUNTS):
        for text in texts(grammar, profit=now, prior_profit=then):
            said = sentences(text)[1:]
            assert bool(said) == (now is not None)
            assert ("year earlier" in text) == (None not in (now, then))
            for sentence in said:
                check(sentence, profit_claims(now, then))


@pytest.mark.parametrize(
    ("cells", "sentence"),
    [
        ({"dividend": 0, "payable": "2026-11-02"}, "No dividend was declared"),
        ({"dividend": "0.0125"}, "The board declared a dividend of 1.25p a share"),
        (
            {"dividend": "1.1", "payable": "2026-11-02"},
            "The board declared a dividend of 110p a share, payable on 2 November 2026",
        ),
    ],
)
def test_a_dividend_is_given_to_its_last_digit(grammar, cells, sentence):
    assert sentence in {sentences(text)[1] for text in texts(grammar, **cells)}


@pytest.mark.parametrize("field", FIELDS)
def test_a_bad_cell_is_named_and_not_passed_over(grammar, field):
    good = row(revenue=5, prior_revenue=4, profit=2, prior_profit=1, dividend=1)
    with pytest.raises(pcru_studio.PcruError, match=f'{field.replace(" ", ".")} must be .*"tbc"'):
        pcru_studio.expand(grammar, good | {field: "tbc"})


def test_training_finds_the_habits_of_the_corpus(grammar):
    cells = row(ended="2026-09-30", revenue=1_234_567_890, prior_revenue=1_098_370_000)
    cells |= {"profit": 80_000_000, "prior profit": 95_500_000}
    text = (
        "Revenue at Elm rose 12.4% to £1.23 billion in the quarter to 30 September 2026. "
        "Net profit fell to £80 million from £95.5 million a year earlier."
    )
    model = pcru_studio.train(grammar, pcru_studio.load_corpus("earnings-synthetic"))
    assert model.generate(cells) == text != pcru_studio.load_model("earnings").generate(cells)
