"""Synthetic rows for the football example, each with names of its own."""


def match(chance):
    def name():
        return chance.choice("BCDFGLMNPRST") + "".join(chance.choices("aeioulmnrst", k=6))

    home, away = chance.randint(0, 4), chance.randint(0, 3)
    return {
        "home": name(),
        "away": name(),
        "home goals": str(home),
        "away goals": str(away),
        "home scorers": "; ".join(name() for _ in range(home)),
        "away scorers": "; ".join(name() for _ in range(away)),
        "ground": f"{name()} Park",
        "attendance": str(chance.randint(100, 90_000)),
    }
