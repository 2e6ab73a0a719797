"""Drafts from small synthetic corpora, whose right texts are known."""

import random
import re

import pytest

from pcru_studio import PcruError, load_corpus
from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.drafting.choices import Choices
from pcru_studio.authoring.drafting.draft import draft_grammar
from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.engine.model.modes import MODES
from tests.support.drafts import NAMES, generator, hotels
from tests.support.trains import TRAINS


def test_every_mode_says_each_value_once_and_no_other(corpus):
    model = generator(corpus(hotels(400)))
    for seed, mode in enumerate(MODES * 4):
        for pets in "yes", "no":
            text = model.generate(
                f"name[McRae's Rest], rating[0 out of 5], pets[{pets}]", mode, seed
            )
            assert "McRae's Rest" in text and re.findall(r"\d out of 5", text) == ["0 out of 5"]
            assert text.count("welcome") == 1 and ("not" in text) == (pets == "no")
        assert not re.search(r"\d|[Pp]ets", model.generate("name[Fern Inn]", mode, seed))


def test_a_value_of_several_words_is_printed_and_not_stored(corpus):
    lines = draft_grammar(corpus(hotels(400))).text.splitlines()
    assert not [line for line in lines if "out of" in line and not line.lstrip().startswith("#")]


def test_a_missing_full_stop_is_not_learned(corpus):
    rows = [
        (i, t.replace("hotel. It", "hotel It") if n % 3 else t)
        for n, (i, t) in enumerate(hotels(600))
    ]
    rows += [
        (f"name[{name}], rating[2 out of 5]", f"Rated 2 out of 5, it is {name}.") for name in NAMES
    ]
    rows += hotels(600)
    assert '"It"' not in draft_grammar(corpus(rows)).text


def test_twenty_rows_give_a_usable_draft(tmp_path):
    (tmp_path / "t.csv").write_text(TRAINS)
    model = generator(load_corpus(tmp_path / "t.csv"))
    assert model.training.full == 20
    text = model.generate({"destination": "St. Erme", "platform": "12", "delay": "95"})
    assert text == "The train to St. Erme leaves from platform 12. It is 95 minutes late."


def test_a_link_never_ends_a_text(corpus):
    chance, rows = random.Random(0), []
    for _ in range(200):
        legs = [(chance.choice(NAMES), chance.randint(2, 60)) for _ in range(chance.randint(1, 3))]
        data = ", ".join(f'{{"stop": "{stop}", "miles": {miles}}}' for stop, miles in legs)
        rows.append((f"[{data}]", " then ".join(f"go {m} miles to {stop}" for stop, m in legs)))
    model = generator(corpus(rows))
    given = '[{"stop": "Kelby", "miles": 70}, {"stop": "Irwell", "miles": 80}]'
    assert model.generate(given) == "go 70 miles to Kelby then go 80 miles to Irwell"


def test_the_budget_holds_and_a_draft_repeats():
    corpus = load_corpus("restaurant-synthetic")
    small = draft_grammar(corpus, Choices(rules=50))
    assert len(check_text(small.text).require().rules) == small.rules <= 50
    assert draft_grammar(corpus, Choices(rules=50)).text == small.text


def test_texts_that_have_nothing_to_do_with_their_data(corpus):
    inputs, texts = zip(*hotels(300), strict=True)
    with pytest.raises(PcruError, match="nothing to do with their data"):
        draft_grammar(corpus(zip(inputs, random.Random(1).sample(texts, 300), strict=True)))


def test_twenty_matches_show_who_beat_whom():
    model = generator(load_corpus("football-synthetic"))
    for home, away in (3, 1), (1, 3), (2, 2):
        text = model.generate(
            {
                "home": "Owls",
                "away": "Jays",
                "home goals": home,
                "away goals": away,
                "ground": "Elm Park",
            }
        )
        winner = "Owls" if home >= away else "Jays"
        assert text.startswith(winner) and f" {max(home, away)}-{min(home, away)} " in text
        assert ("drew" in text) == (home == away)


def test_a_negation_that_has_other_uses_stays_with_its_value(corpus):
    rows = [
        (given, text.replace("is a hotel", "is not far off") if at % 2 else text)
        for at, (given, text) in enumerate(hotels(400))
    ]
    rules = check_text(draft_grammar(corpus(rows)).text).require().rules
    assert all('"no"' in rule.left_text for rule in rules if "not welcome" in rule.right_text)
    assert any("not welcome" in rule.right_text for rule in rules)


def test_texts_that_say_none_of_their_several_records(corpus):
    rows = [(f'[{{"miles": {n}}}, {{"miles": {n + 50}}}]', "The sea is calm.") for n in range(30)]
    with pytest.raises(PcruError, match="nothing to do with their data"):
        draft_grammar(corpus(rows))


def test_a_draft_of_no_texts_has_a_plain_sentence_for_each_column(corpus):
    header = "Shop", "Opened", "Has parking", "Floor area (m²)", "Extras", "Visitors"
    rows = [
        ("Mill Lane", "2026-09-30", "no", "120", "tea; jam", "40"),
        ("Quay", "", "yes", "", "", ""),
    ]
    source = corpus(rows, header)
    draft = draft_grammar(source, Choices(uses={"visitors": "ignored"}))
    assert [sample.text for sample in sorted(draft.samples, key=lambda s: s.row.line)] == [
        "The shop is Mill Lane. The opened is September 30, 2026. It does not have parking. "
        "The floor area is 120 m². The extras are tea and jam.",
        "The shop is Quay. It has parking.",
    ]
    [warning] = check_text(draft.text).diagnostics
    assert "no texts to learn from" in warning.message


def test_the_figures_count_each_text_that_says_a_field(corpus):
    source = corpus(hotels(200))
    fields = {each.name: each for each in draft_grammar(source).fields}
    with_pets = sum("pets[" in row.input for row in source.rows)
    assert fields["pets"].said == fields["pets"].given == with_pets
    denials = sum("not welcome" in row.text for row in source.rows)
    assert [(w.value, w.texts) for w in fields["pets"].wordings if "not" in w.words] == [
        ("no", denials)
    ]


def test_a_struck_wording_gives_way_to_a_last_resort_that_is_listed(corpus):
    source = corpus(hotels(200))
    [pets] = [each for each in draft_grammar(source).fields if each.name == "pets"]
    struck = frozenset(each.words for each in pets.wordings if each.value == "no")
    draft = draft_grammar(source, Choices(struck=struck))
    assert not any("not welcome" in sample.text for sample in draft.samples)
    assert any("Pets are welcome" in sample.text for sample in draft.samples)
    assert all(s.last_resorts == ("pets",) for s in draft.samples if "pets[no]" in s.row.input)
    [warning] = check_text(draft.text).diagnostics
    assert "last resort for pets" in warning.message
    assert draft.text.splitlines()[warning.span.line].startswith("LastResort")


def test_removing_a_note_removes_its_warning():
    text = "# To review: the tone\nS -> hello\n"
    [warning] = check_text(text).diagnostics
    assert warning.message == "the tone"
    assert apply_fix({warning.span.file: text}, warning.fixes[0]) == {
        warning.span.file: "S -> hello\n"
    }


def test_each_sentence_has_a_count_and_an_example(corpus):
    source = corpus(hotels(200))
    lines = draft_grammar(source).text.splitlines()
    at = lines.index("Detail -> guests give it {rating} .")
    count = sum("Guests give" in row.text for row in source.rows)
    assert (
        lines[at - 1].startswith(f"# {count} texts, such as “")
        and "Guests give it" in lines[at - 1]
    )
