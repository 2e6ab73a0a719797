"""Who rates what: repeated Latin squares."""

from random import Random

from pcru_studio.engine.wording import counted
from .study import RatingTrial


def latin_squares(items: int, systems: int, raters: int, random: Random) -> list[list[RatingTrial]]:
    """Each rater's trials, in random order.

    A rater meets each input once, and the systems in turn. Each group of as many raters as there
    are systems covers every pair of input and system once, by a square of its own.
    """
    orders = []
    for rater in range(raters):
        if rater % systems == 0:
            columns = random.sample(range(items), items)
            symbols = random.sample(range(systems), systems)
        trials = [
            RatingTrial(item, symbols[(at + rater) % systems]) for at, item in enumerate(columns)
        ]
        random.shuffle(trials)
        orders.append(trials)
    return orders


def describe_design(items: int, systems: int, raters: int) -> str:
    """What a design of this size gives, with advice if it is not balanced."""
    times, extra = divmod(raters, systems)
    text = f"Each rater rates {items} of the {items * systems:,} texts"
    if extra:
        text += (
            f", and each text gets {times} or {times + 1} trials. "
            f"With {systems * (times + 1)} raters, all would get the same number."
        )
    else:
        text += f", and each text gets {counted(times, 'trial')}."
    if items % systems:
        even = systems * (items // systems + 1)
        text += f" With {even} inputs, a rater would meet every system equally often."
    return text
