"""Words for `write`, from a short notation."""

from pcru_studio.engine.grammar.terms import NO_SPACE
from pcru_studio.engine.writing.words import Word, write


def words(right, *values):
    """Words are split at spaces. `·` is a space in one, `^` is \\b, and `{}` the next value."""
    remaining, found = iter(values), []
    for word in right.split(" "):
        first, *others = word.replace("·", " ").replace("^", NO_SPACE).split("{}")
        found.append(Word((first, *(part for own in others for part in (next(remaining), own)))))
    return found


def written(right, *values, options="", language="en"):
    return write(words(right, *values), options.split(), language)[0]
