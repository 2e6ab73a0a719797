"""A made-up corpus about games, whose writers reword the rating and the yes/no fields."""

from random import Random

from pcru_studio.engine.corpus.rows import Row

PRAISE = {"excellent": ["amazing", "superb"], "poor": ["awful", "dull"], "average": ["passable"]}
ENGLISH = {
    "yes": ["it runs on {}", "you can play it on {}"],
    "no": ["it is not on {}", "it never came to {}"],
}
GERMAN = {"yes": ["es läuft auf {}"], "no": ["es läuft auf {} leider nicht", "es gibt kein {}"]}


def games(count=150, ports=ENGLISH, values=("yes", "no")):
    chance, rows = Random(0), []
    for number in range(count):
        name, rating = f"Quest{number}x", chance.choice(list(PRAISE))
        slots = [f"name[{name}]", f"rating[{rating}]", f"shelf[{chance.choice('abcd') * 3}]"]
        clauses = []
        for system in "Linux", "Mac":
            if chance.random() < 0.6:
                answer = chance.randrange(2)
                slots.append(f"has_{system.lower()}[{values[answer]}]")
                clauses.append(chance.choice(ports[("yes", "no")[answer]]).format(system))
        text = f"{name} is {chance.choice(PRAISE[rating])}. {', but '.join(clauses)}"
        rows.append(Row(text.strip(), ", ".join(slots)))
    return rows
