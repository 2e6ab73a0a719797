"""What a draft must never say, on synthetic corpora that tempt it to."""

import random
import re

from pcru_studio import expand
from pcru_studio.authoring.drafting.draft import draft_grammar
from tests.support.drafts import NAMES, generator, hotels


def every_text(model, given):
    texts = list(expand(model.grammar, given).realisations())
    assert texts
    return texts


def rows_of(count, make):
    chance = random.Random(0)
    return [make(chance, chance.choice(NAMES)) for _ in range(count)]


def test_a_negation_reaches_only_the_fields_that_are_no(corpus):
    def row(chance, name):
        has = {
            each: chance.random() < 0.5 for each in ("pool", "gym", "spa") if chance.random() < 0.8
        }
        slots = "".join(f", {each}[{'yes' if own else 'no'}]" for each, own in has.items())
        yes, no = ([f"a {each}" for each in has if has[each] == own] for own in (True, False))
        text = f"{name} is a hotel."
        text += f" It has {' and '.join(yes)}." if yes else ""
        return f"name[{name}]{slots}", text + (
            f" It does not have {' or '.join(no)}." if no else ""
        )

    model = generator(corpus(rows_of(400, row)))
    for bits in range(8):
        has = {each: bool(bits >> at & 1) for at, each in enumerate(("pool", "gym", "spa"))}
        given = "name[Elm House]" + "".join(
            f", {k}[{'yes' if v else 'no'}]" for k, v in has.items()
        )
        for text in every_text(model, given):
            said = [
                (each, "not" not in sentence)
                for sentence in text.split(".")
                for each in re.findall("pool|gym|spa", sentence)
            ]
            assert sorted(said) == sorted(has.items()), text


def test_a_wording_needs_the_clear_majority_of_its_rows(corpus):
    words = {"1": "terrible", "2": "passable", "3": "superb"}

    def row(chance, name):
        grade = chance.choice("123")
        word = words[chance.choice("123") if chance.random() < 0.1 else grade]
        return f"name[{name}], grade[g{grade}]", f"{name} is a hotel. The food is {word}."

    model = generator(corpus(rows_of(400, row)))
    for grade, word in words.items():
        assert every_text(model, f"name[Elm House], grade[g{grade}]") == [
            f"Elm House is a hotel. The food is {word}."
        ]


def test_a_number_that_no_field_explains_is_left_out_and_reported(corpus):
    def row(chance, name):
        rooms, year = chance.randint(10, 90), chance.choice([1990, 1990, 2004])
        return f"name[{name}], rooms[{rooms}]", f"{name} has {rooms} rooms. It opened in {year}."

    draft = draft_grammar(corpus(rows_of(120, row)))
    assert all(re.fullmatch(r"\w+ \w+ has \d+ rooms\.", sample.text) for sample in draft.samples)
    assert any("a number that no field explains" in note for note in draft.to_review)


def test_a_claim_about_one_name_is_not_made_of_others(corpus):
    rows = [
        (given, text.replace("a hotel", "a haunted hotel") if "Fern Inn" in given else text)
        for given, text in hotels(400)
    ]
    assert not any("haunted" in t for t in every_text(generator(corpus(rows)), "name[Elm House]"))


def test_a_word_for_a_list_of_one_is_kept_to_such_lists(corpus):
    def row(chance, name):
        cards = chance.sample(["Aqua", "Bolt", "Crest", "Dune"], chance.randint(1, 3))
        listed = (
            " and ".join([", ".join(cards[:-1]), cards[-1]]) if cards[1:] else f"only {cards[0]}"
        )
        return f"name[{name}], cards[{'; '.join(cards)}]", f"{name} takes {listed}."

    model = generator(corpus(rows_of(200, row)))
    assert every_text(model, "name[Elm House], cards[Echo; Flint; Gale]") == [
        "Elm House takes Echo, Flint and Gale."
    ]
    assert model.generate("name[Elm House], cards[Echo]") == "Elm House takes only Echo."


def test_a_value_that_does_not_fit_its_slot_has_its_own_wording(corpus):
    def row(chance, name):
        food = chance.choice(["Thai", "Greek", "Welsh", "street food"])
        return f"name[{name}], food[{food}]", f"{name} serves {food}{' food' * (' ' not in food)}."

    model = generator(corpus(rows_of(200, row)))
    assert every_text(model, "name[Elm], food[street food]") == ["Elm serves street food."]
    assert "Elm serves Czech food." in every_text(model, "name[Elm], food[Czech]")


def test_a_value_that_stands_for_any_is_never_printed(corpus):
    def row(chance, name):
        area, count = chance.choice(["north", "south", "east", "dontcare"]), chance.randint(2, 90)
        where = "anywhere in town" if area == "dontcare" else f"in the {area}"
        return f"count(count={count};area={area})", f"There are {count} hotels {where}."

    model = generator(corpus(rows_of(200, row)))
    assert every_text(model, "count(count=7;area=dontcare)") == [
        "There are 7 hotels anywhere in town."
    ]
    assert every_text(model, "count(count=7;area=west)") == ["There are 7 hotels in the west."]


def test_words_stay_whole_and_a_repeated_slot_is_joined(corpus):
    def row(chance, name):
        stops = chance.sample(["Park", "Dock", "Mill", "Quay"], chance.randint(1, 2))
        given = f"route(name='{name}', " + ", ".join(f"stop={each}" for each in stops) + ")"
        return (
            given,
            f"{name}'s bus doesn't run to the U.S. border, but calls at {' and '.join(stops)}.",
        )

    model = generator(corpus(rows_of(60, row)))
    assert every_text(model, "route(name='Elm', stop=Zoo, stop=Pier)") == [
        "Elm's bus doesn't run to the U.S. border, but calls at Zoo and Pier."
    ]


def test_a_number_that_is_only_worded_gets_ranges(corpus):
    def row(chance, name):
        degrees = chance.randint(-5, 35)
        word = "cold" if degrees < 10 else "mild" if degrees < 20 else "hot"
        return f"name[{name}], degrees[{degrees}]", f"It is {word} at {name}."

    model = generator(corpus(rows_of(200, row)))
    for degrees, word in (-20, "cold"), (9.5, "cold"), (10, "mild"), (19, "mild"), (50, "hot"):
        assert every_text(model, f"name[Elm], degrees[{degrees}]") == [f"It is {word} at Elm."]


def test_an_inflected_value_takes_the_form_of_its_place(corpus):
    forms = {"bread": ("Brot", "Broten"), "house": ("Haus", "Häusern"), "book": ("Buch", "Büchern")}

    def row(chance, name):
        thing, (one, many) = chance.choice(list(forms.items()))
        if chance.random() < 0.5:
            return f"offer(name='{name}', thing={thing})", f"{name} hat ein {one} für die Gäste."
        return f"trade(name='{name}', thing={thing})", f"{name} handelt mit {many} und ist offen."

    model = generator(corpus(rows_of(200, row)))
    assert every_text(model, "offer(name=Elm, thing=house)") == ["Elm hat ein Haus für die Gäste."]
    assert every_text(model, "trade(name=Elm, thing=book)") == [
        "Elm handelt mit Büchern und ist offen."
    ]


def test_an_act_that_asks_for_an_empty_slot_names_it(corpus):
    questions = {"area": "Which part of town?", "price": "How much will you pay?"}
    rows = [(f"ask({slot}[])", text) for slot, text in questions.items()] * 10
    model = generator(corpus([*rows, *((f"tell({given})", text) for given, text in hotels(60))]))
    assert [model.generate(f"ask({slot}[])") for slot in questions] == [*questions.values()]


def test_a_row_that_lacks_what_every_text_had_is_still_said_in_full(corpus):
    model = generator(corpus(hotels(200)))
    assert model.generate("rating[2 out of 5], pets[maybe]").endswith(
        "2 out of 5. The answer for pets is maybe."
    )


def test_a_number_is_not_kept_as_part_of_the_wording_for_a_no(corpus):
    def row(chance, name):
        if chance.random() < 0.3:
            return f"name[{name}], open[yes]", f"{name} is open."
        return f"name[{name}], open[no]", f"{name} is shut {chance.randint(2, 9)} days."

    model = generator(corpus(rows_of(400, row)))
    for text in every_text(model, "name[Elm House], open[no]"):
        assert not re.search(r"\d", text)


def test_one_writers_remark_on_the_subject_is_left_out(corpus):
    def row(chance, name):
        pets, stars = chance.choice(["yes", "no"]), chance.randint(1, 5)
        later = "Pets are welcome." if pets == "yes" else "Pets are not welcome."
        given = f"name[{name}], stars[{stars}], pets[{pets}]"
        return given, f"{name} is a fine hotel with {stars} stars. {later}"

    remark = f"name[{NAMES[0]}], pets[yes]", f"{NAMES[0]} is fine. Pets are welcome."
    model = generator(corpus([*rows_of(100, row), remark]))
    assert not any("fine" in text for text in every_text(model, "name[Elm], pets[no]"))


def test_a_value_takes_the_form_that_it_has_in_a_like_place(corpus):
    """Only the sentences with a year have Brno, and both kinds take the same case."""
    forms = {"Praha": "Praze", "Plzeň": "Plzni", "Opava": "Opavě", "Kolín": "Kolíně"}
    forms |= {"Tábor": "Táboře", "Brno": "Brně"}
    others = list(forms)[:-1]

    def row(chance, name):
        if chance.random() < 0.5:
            town = "Brno" if chance.random() < 0.03 else chance.choice(others)
            given = f"name[{name}], town[{town}], year[{(year := chance.randint(1900, 2000))}]"
            return given, f"{name} stojí v {forms[town]} od roku {year}."
        town = chance.choice(others)
        return f"name[{name}], town[{town}]", f"{name} leží v {forms[town]} u řeky."

    model = generator(corpus(rows_of(400, row)))
    assert model.generate("name[Elm], town[Brno]") == "Elm leží v Brně u řeky."
