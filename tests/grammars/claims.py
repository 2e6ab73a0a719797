"""Reading a text back as claims, to check each against the data."""

import re
from fractions import Fraction


def sentences(text):
    assert text.endswith(".")
    return re.split(r"(?<=[^ ])\. ", text[:-1])


def check(sentence, claims):
    """Exactly one pattern must fit the sentence, and its test must hold of the groups."""
    fits = [
        (m, holds) for pattern, holds in claims.items() if (m := re.fullmatch(pattern, sentence))
    ]
    assert len(fits) == 1, sentence
    [(match, holds)] = fits
    assert holds(*match.groups()), sentence


def is_rounded(written, exact, places):
    """Whether digits such as 1,234.5 are an amount to so many places."""
    return abs(Fraction(written.replace(",", "")) - exact) <= Fraction(1, 2 * 10**places)
