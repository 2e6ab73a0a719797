import random
import re

import pytest

from pcru_studio.engine.bundled import folder
from pcru_studio.engine.corpus.files import load_corpus
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.loading import load_grammar
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.model.training import train
from pcru_studio.engine.treebank.treebanker import Treebanker, coverage
from pcru_studio.wind.faithful import faults
from pcru_studio.wind.vectors import EXAMPLE, POINTS
from tests.benchmarks.wind_quality import bleu, held_out

CLUMSY = re.compile(
    r"(?<!\S)([A-Z]{3,}) \1(?!\S)"  # a word twice
    r"|\b(BECOMING|SETTING|SETTLING) TO\b"
    r"|\bBEFORE (?!(\w+ ){0,2}\w+ING\b)"  # "before" with no verb
    r"|^(AND|THEN|BEFORE|BUT)\b|\b(AND|THEN|BEFORE|BUT|BY|TO|THE)$"
)


@pytest.fixture(scope="module")
def treebanker():
    return Treebanker(load_grammar("wind"))


@pytest.fixture(scope="module")
def sample(treebanker):
    rows = load_corpus(folder("corpora") / "wind-synthetic.tsv").rows[:400]
    return rows, treebanker.summaries(rows)


@pytest.fixture(scope="module")
def model(treebanker, sample):
    rows, summaries = sample
    return train(treebanker.grammar, rows, summaries=summaries)


@pytest.fixture(scope="module")
def real(treebanker, data):
    rows = load_corpus(data / "wind" / "prodigy-meteo.tsv").rows
    return rows, treebanker.summaries(rows)


def random_vector(rng):
    """Any valid vector, however unlikely as weather."""
    segments = []
    while not segments or rng.random() < 0.65:
        point, other = rng.sample(POINTS, 2)
        rare = ("VAR", "CVAR", "M-VAR", f"M-{point}", f"M-{point}-{other}", f"ORVAR-{point}")
        direction = rng.choice(
            (point, point, point, f"{point}-{other}", "-", "-", rng.choice(rare))
        )
        low, gust = rng.choice((rng.randrange(14), rng.randrange(70))), rng.randrange(20, 190)
        high = low + rng.choice((0, 2, 4, 4, 5, 6, 15))
        speeds = rng.choice((*[f"{low:02} {high}"] * 4, "- -", "- -", f"{low} -", f"- {high}"))
        gusts = rng.choice((*["- -"] * 5, f"{gust} -", f"- {gust}", f"{gust} {gust + 5}"))
        odd = f"{rng.randrange(24):02}{rng.randrange(60):02}"
        time = rng.choice(("NOTIME", odd, *[f"{rng.randrange(0, 25, 3):02}00"] * 3))
        if (direction, speeds, gusts) != ("-", "- -", "- -"):
            segments.append(f"{len(segments) + 1} {direction} {speeds} {gusts} {time}")
    return " ".join(segments)


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_is_faithful_to_any_vector(model, mode):
    rng = random.Random(mode)
    for _ in range(500 if mode == "random" else 80):
        vector = random_vector(rng)
        text = model.generate(vector, mode)
        assert not faults(vector, text), (vector, text)
        assert not CLUMSY.search(text), (vector, text)


def test_every_time_phrase_fits_its_stamp_at_any_hour(model):
    for minutes in range(30, 24 * 60 + 1, 30):
        stamp = f"{minutes // 60:02}{minutes % 60:02}"
        for position in ("middle", "last"):
            form = model.expander.forms.parse(f"Clock({position}, {stamp})")
            phrases = list(model.expander.expand(form).realisations())
            assert phrases
            for phrase in phrases:
                assert not faults(f"1 S - - - - {stamp}", f"S {phrase}"), (stamp, phrase)


@pytest.mark.parametrize(
    ("vector", "wrong"),
    [
        ("1 E 10 14 - - 0600 2 W - - - - 1200", "BACKING|VEERING"),
        ("1 VAR 02 06 - - 0600 2 W 10 14 - - 1200", "BACKING|VEERING"),
        ("1 E 10 20 - - 0600 2 - 12 16 - - 1200", r"(?<!BECOM)(?<!MORN)(?<!DUR)ING\b"),
    ],
)
def test_an_unclear_change_gets_no_verb_with_a_direction(model, vector, wrong):
    for seed in range(60):
        assert not re.search(wrong, model.generate(vector, "random", seed))


def test_untrained_greedy_is_already_plain(treebanker):
    assert Model(treebanker.grammar).generate(EXAMPLE) == (
        "SSW 16-20 BACKING SSE THEN FALLING VARIABLE 04-08 BY LATE EVENING"
    )


@pytest.mark.parametrize(
    "change",
    [
        "gradually backing SSW and gradually increasing 22-28",
        "gradually backing and increasing SSW 22-28",
        "backing/increasing gradually SSW 22-28",
        "backing SSW increasing 22-28",
        "backing gradually SSW 22-28",
    ],
)
def test_the_aggregations_and_elisions_of_section_4_2_derive(treebanker, change):
    row = Row(f"W 10-14 {change}", "1 W 10 14 - - 0600 2 SSW 22 28 - - NOTIME")
    assert treebanker.parse(row).status == "full"
    assert treebanker.parse(row, raw=True).status == "full"


def test_what_is_generated_parses_with_its_input_and_as_raw_text(treebanker, model):
    rng = random.Random(1)
    for _ in range(40):
        vector = random_vector(rng)
        row = Row(model.generate(vector, "random"), vector)
        assert treebanker.parse(row).status == "full", row
        assert treebanker.parse(row, raw=True).status == "full", row


@pytest.mark.parametrize("text", ["backing SW 10-14", "SW 10-14 by", "SW 10-14 backing hard"])
def test_raw_parsing_refuses_what_is_no_forecast(treebanker, text):
    assert treebanker.parse(Row(text), raw=True).status != "full"


def test_a_long_vector(treebanker, model):
    vector = " ".join(f"{i} {POINTS[i % 16]} {i} {i + 4} - - NOTIME" for i in range(1, 41))
    text = model.generate(vector)
    assert not faults(vector, text)
    assert treebanker.parse(Row(text), raw=True).status == "full"


def test_a_few_sample_rows_lie_outside_the_grammar(sample):
    assert 0.94 < coverage(sample[1]) < 0.99


def test_coverage_of_real_forecasts(real):
    rows, summaries = real
    assert coverage(summaries) >= 0.88
    derived = [
        row for row, summary in zip(rows, summaries, strict=True) if summary.status == "full"
    ]
    assert not [row for row in derived if faults(row.input, row.text)]


def test_held_out_quality_on_real_forecasts(treebanker, real):
    rows, summaries = real
    texts = held_out(treebanker.grammar, rows, summaries, seed=0)
    scores = {mode: bleu(texts[mode], rows) for mode in MODES}
    assert scores["greedy"] >= 0.62
    assert min(scores, key=scores.get) == "random"
    for mode in MODES:
        assert not any(faults(row.input, t) for row, t in zip(rows, texts[mode], strict=True))


def test_raw_training_on_real_forecasts(treebanker, real):
    rows, _ = real
    summaries = treebanker.summaries(rows, raw=True)
    texts = held_out(treebanker.grammar, rows, summaries, seed=0, modes=["greedy"])
    assert coverage(summaries) >= 0.9
    assert bleu(texts["greedy"], rows) >= 0.55
