"""Synthetic corpora for drafting, and generators drafted from them."""

import random

from pcru_studio import train
from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.drafting.choices import DEFAULTS
from pcru_studio.authoring.drafting.draft import draft_grammar

NAMES = [
    f"{a} {b}" for a in ("Fern", "Moss", "Reed", "Sage", "Teal") for b in ("Inn", "Lodge", "Hall")
]


def hotels(count):
    chance = random.Random(0)
    for _ in range(count):
        name, stars = chance.choice(NAMES), f"{chance.randint(1, 5)} out of 5"
        slots, parts = [f"name[{name}]"], [f"{name} is a hotel."]
        if chance.random() < 0.7:
            slots.append(f"rating[{stars}]")
            parts.append(chance.choice(["It is rated {}.", "Guests give it {}."]).format(stars))
        if chance.random() < 0.7:
            slots.append(f"pets[{(pets := chance.choice(['yes', 'no']))}]")
            parts.append("Pets are welcome." if pets == "yes" else "Pets are not welcome.")
        yield ", ".join(slots), " ".join(parts)


def generator(corpus, choices=DEFAULTS):
    """Its only warnings must be the draft's own notes."""
    draft = draft_grammar(corpus, choices)
    checked = check_text(draft.text)
    assert sorted(each.message for each in checked.diagnostics) == sorted(draft.to_review)
    return train(checked.grammar, corpus.rows, decision_maker="context")
