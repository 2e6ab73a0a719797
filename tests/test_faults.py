"""Kills, damaged files, and inputs past each limit."""

import json
import random
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from pcru_studio import (
    Model,
    PcruError,
    Row,
    check,
    expand,
    load_corpus,
    load_grammar,
    load_model,
    parse,
    train,
)
from pcru_studio.authoring.editing.formatting import format_text
from pcru_studio.evaluation.studies.ratings_file import load_ratings
from pcru_studio.evaluation.studies.study_file import load_study
from pcru_studio.project.project_file import load_project
from tests.support.grammars import grammar

TESTS = Path(__file__).parent
SAVER = """
import sys, pathlib
from pcru_studio.engine.storage import write_text
while True:
    for letter in "ab":
        write_text(pathlib.Path(sys.argv[1]), letter * 2_000_000)
        print(flush=True)
"""


def test_a_kill_during_a_save_leaves_a_whole_file(tmp_path):
    path = tmp_path / "ветер 风.pcru"
    for delay in range(8):
        with subprocess.Popen([sys.executable, "-c", SAVER, path], stdout=subprocess.PIPE) as saver:
            saver.stdout.readline()
            time.sleep(delay / 1000)
            saver.kill()
        assert path.read_text() in ("a" * 2_000_000, "b" * 2_000_000)


def generate(path):
    model = load_model(path)
    model.generate("town[Ashby], sky[wet], heat[3]" if model.grammar.input else "Gusts(9, n, s)")


STORED = {
    "engine/systems/version-1.pcrumodel": generate,
    "evaluation/baselines/version-1-pscfg-semantic.pcrumodel": generate,
    "evaluation/baselines/version-1-pbsmt-structured.pcrumodel": generate,
    "cli/samples/version-1.pcrustudy": load_study,
    "cli/samples/version-1-ratings.json": load_ratings,
}


@pytest.mark.parametrize("name", STORED)
def test_a_truncated_file_is_named(name, tmp_path):
    whole, path = (TESTS / name).read_bytes(), tmp_path / Path(name).name
    for size in range(0, len(whole) - 2, len(whole) // 20):
        path.write_bytes(whole[:size])
        with pytest.raises(PcruError, match=path.name):
            STORED[name](path)


def spoil(document, chance):
    """Replace or remove one value, at any depth."""
    while True:
        key = chance.choice(list(document) if isinstance(document, dict) else range(len(document)))
        if isinstance(document[key], dict | list) and document[key] and chance.random() < 0.8:
            document = document[key]
        elif chance.random() < 0.2:
            del document[key]
            return
        else:
            document[key] = chance.choice([None, -1, 99, 1e308, "", "x", [], [[]], {}, True])
            return


@pytest.mark.parametrize("name", STORED)
def test_an_edited_file_works_or_is_refused_with_a_message(name, tmp_path):
    chance, path, refused = random.Random(0), tmp_path / Path(name).name, 0
    for _ in range(150):
        document = json.loads((TESTS / name).read_bytes())
        spoil(document, chance)
        path.write_text(json.dumps(document))
        try:
            STORED[name](path)
        except PcruError:
            refused += 1
    assert refused > 30


def mangled(text, chance, pieces):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, 3) :]
    return text


ODD = [
    *"[](){},=;|-_'\"\\:\n\t\0 n",
    "",
    "1e999",
    "-0",
    "²",
    "٣",
    "🌧",
    "null",
    "[" * 2000,
    "9" * 5000,
]


@pytest.mark.parametrize(
    ("name", "sound"),
    [
        ("wind", "1 SSW 16 20 - - 0600 2 M-S-SE - - 30 - NOTIME"),
        ("wind", "[[1,_SSW,16,20,-,-,0600],[2,_VAR,04,08,-,-,-1]]"),
        ("restaurant", "name[Fern House], kind[cafe], stars[4]"),
        ("restaurant", "inform(name='Fern House', stars=4)"),
        ("marine", '[{"direction": "SE", "high": 15}, {"low": 20, "high": 25}]'),
        ("football", "home=Wrens, away=Rooks, home goals=2, away goals=0, home scorers=A;B"),
        ("gusts", "Gusts(35, 40, s)"),
    ],
)
def test_a_mangled_input_gives_a_text_or_a_message(name, sound):
    model, chance, refused = load_model(name), random.Random(0), 0
    assert model.generate(sound)
    for _ in range(300):
        try:
            model.generate(mangled(sound, chance, ODD))
        except PcruError:
            refused += 1
    assert 0 < refused < 300


def test_a_mangled_project_opens_or_is_refused_with_a_message(tmp_path):
    sound = (TESTS / "project/samples/version-1.pcruproj").read_text(encoding="utf-8")
    chance, refused = random.Random(0), 0
    for _ in range(300):
        (tmp_path / "p.pcruproj").write_text(mangled(sound, chance, ODD), encoding="utf-8")
        try:
            load_project(tmp_path / "p.pcruproj")
        except PcruError:
            refused += 1
    assert 0 < refused < 300


def test_formatting_a_mangled_grammar_changes_only_its_spaces():
    sound, chance = "".join(load_grammar("gusts").sources.values()), random.Random(0)
    formatted = 0
    for _ in range(150):
        text = mangled(sound, chance, ODD[:-2])
        with suppress(PcruError):
            assert "".join(format_text(text).split()) == "".join(text.split())
            formatted += 1
    assert formatted > 30


def doubling(depth):
    return grammar(
        "".join(f"A{n} -> A{n + 1} A{n + 1}\n" for n in range(depth)) + f"A{depth} -> a | b"
    )


def test_a_text_or_a_count_past_the_limit_is_refused():
    with pytest.raises(PcruError, match="200,000"):
        Model(doubling(40)).generate("A0")
    with pytest.raises(PcruError, match="4,000 digits"):
        expand(doubling(40)).count()


def test_an_oversized_row_fails_alone():
    rules, rows = grammar("S -> a | a S"), [Row("a a"), Row("a " * 2501)]
    assert "limit of 2,500" in parse(rules, rows[1]).problem
    training = train(rules, rows).training
    assert (training.full, training.none) == (1, 1)


def test_oversized_files_are_refused(tmp_path):
    for name, size, load in (
        ("g.pcru", 20, check),
        ("c.csv", 200, load_corpus),
        ("m.pcrumodel", 500, load_model),
    ):
        with (tmp_path / name).open("wb") as file:
            file.truncate((size + 30) * 10**6)
        with pytest.raises(PcruError, match=f"limit of {size} MB"):
            load(tmp_path / name)
    with (
        zipfile.ZipFile(tmp_path / "w.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/worksheets/sheet1.xml", "w") as sheet,
    ):
        for _ in range(220):
            sheet.write(bytes(10**6))
    with pytest.raises(PcruError, match="200 MB"):
        load_corpus(tmp_path / "w.xlsx")
