"""Random Tracery grammars, against an expander that joins and modifies whole strings."""

import itertools
import json
import re
from random import Random

import pytest

import pcru_studio
from pcru_studio.authoring.conversion.convert import convert_file
from tests.support.grammars import grammar, texts

WORDS = ["a", "u", "i", "y", "s", "cat", "Owl", "day", "3", "10", "élan", "n't", "'s", "風", " "]
MARKS = [*" .,!?-()\"':\n\t$%/“”。", " ", " ", "  ", ", ", ". ", " - ", "..."]
NAMES = ["origin", "p", "q", "r"]


def is_vowel(letter):
    return letter.lower() in list("aeiou")


def plural(text):
    if text.endswith("y") and not is_vowel(text[-2:-1]):
        return text[:-1] + "ies"
    return text + ("es" if text[-1:] in list("shx") else "s")


def past(text):
    if text.endswith("y") and not is_vowel(text[-2:-1]):
        return text[:-1] + "ied"
    return text + ("d" if text[-1:] in list("ey") else "ed")


def article(text):
    like_unit = text[:1].lower() == "u" and text[2:3].lower() == "i"
    return ("an " if is_vowel(text[:1]) and not like_unit else "a ") + text


def capital(text):
    return text[:1].upper() + text[1:]


MODIFIERS = {
    "a": article,
    "s": plural,
    "ed": past,
    "capitalize": capital,
    "capitalizeAll": lambda text: re.sub("[A-Za-z0-9]+", lambda word: capital(word[0]), text),
    "firstS": lambda text: plural(text.split(" ")[0]) + " " + " ".join(text.split(" ")[1:]),
    "replace(a,o)": lambda text: text.replace("a", "o"),
    "replace(y ,)": lambda text: text.replace("y ", ""),
}


def expand(rules, symbol):
    found = set()
    for rule in rules[symbol]:
        parts = [tag(rules, each) if at % 2 else [each] for at, each in enumerate(rule.split("#"))]
        found.update(map("".join, itertools.product(*parts)))
    return found


def tag(rules, written):
    symbol, *modifiers = written.split(".")
    found = expand(rules, symbol)
    for name in modifiers:
        found = set(map(MODIFIERS[name], found))
    return found


def random_rules(seed, most_modifiers):
    random = Random(seed)

    def piece(later):
        if later and random.random() < 0.5:
            modifiers = random.choices(list(MODIFIERS), k=random.randint(0, most_modifiers))
            return f"#{'.'.join([random.choice(later), *modifiers])}#"
        return random.choice(MARKS if random.random() < 0.4 else WORDS)

    def rule(later, sizes):
        return "".join(piece(later) for _ in range(random.choice(sizes)))

    rules = {"origin": [rule(NAMES[1:], [2, 3, 4])]}
    for at, name in enumerate(NAMES[1:], 2):
        rules[name] = [rule(NAMES[at:], [0, 1, 1, 2, 2, 3]) for _ in range(2)]
    return rules


@pytest.mark.parametrize("most_modifiers", [0, 2])
def test_the_texts_are_the_same_and_parse_back(tmp_path, most_modifiers):
    path, compared = tmp_path / "g.json", 0
    for seed in range(120):
        rules = random_rules(seed, most_modifiers)
        path.write_text(json.dumps(rules), encoding="utf-8")
        done, expected = convert_file(path), expand(rules, "origin")
        assert (set(texts(done.text)), done.notes) == (expected, ()), rules
        assert most_modifiers or done.rules <= sum(map(len, rules.values()))
        converted = grammar(done.text)
        for text in filter(str.strip, sorted(expected)[:3]):
            assert pcru_studio.parse(converted, text).status == "full", (rules, text)
        compared += len(expected)
    assert compared > 1000
