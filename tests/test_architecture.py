"""The architecture page is true, and the source keeps to what it says."""

import ast
import re
import shutil
import subprocess
import sys
import textwrap
from collections import Counter
from pathlib import Path

import pcru_studio
from pcru_studio.engine.model.modes import ALL_MODES
from pcru_studio.engine.records import readers
from pcru_studio.evaluation.reports.colours import MODE_COLOURS
from pcru_studio.project.text_sources import _PLAIN_MODES
from pcru_studio.workspace.inspector import _HOW_CHOSEN
from pcru_studio.workspace.jobs.generation import MODE_HINTS

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "pcru_studio"
PAGE = (ROOT / "docs/architecture.md").read_text("utf-8")
PATH = re.compile(r"`([\w/.]*(?:/|\.py|\.html))`")


def located(path, folder=SOURCE):
    return ROOT / path[1:] if path.startswith("/") else folder / path


def recipe(title):
    section = PAGE.split(f"### {title}\n")[1]
    return textwrap.dedent(re.search(r"```python\n(.*?) *```", section, re.DOTALL)[1])


def python(program, folder):
    done = subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().splitlines()


def test_every_path_on_the_page_exists():
    missing = []
    for line in PAGE.splitlines():
        paths = PATH.findall(line)
        folders = [SOURCE]
        if line.startswith("| `") and paths:
            folders += [located(paths[0]), SOURCE / "engine", SOURCE / "engine" / paths[0]]
        named_alone = ("commands.py", "__init__.py")
        missing += [
            path
            for path in paths
            if path not in named_alone and not any(located(path, f).exists() for f in folders)
        ]
    assert missing == []


def test_every_package_of_the_first_two_levels_is_on_the_map():
    found = (*SOURCE.glob("*/__init__.py"), *SOURCE.glob("*/*/__init__.py"))
    names = {file.parent.relative_to(SOURCE).as_posix().removeprefix("engine/") for file in found}
    assert [name for name in names if f"`{name}/" not in PAGE] == []


def test_no_two_public_classes_share_a_name():
    names = Counter(
        node.name
        for file in SOURCE.rglob("*.py")
        for node in ast.parse(file.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_generating_from_a_model_imports_no_authoring_and_no_window(tmp_path):
    corpus = pcru_studio.load_corpus("wind-synthetic")
    model = pcru_studio.train(pcru_studio.load_grammar("wind"), corpus.rows[:5])
    pcru_studio.save_model(model, tmp_path / "wind.pcrumodel")
    imported = python(
        "import sys, pcru_studio\n"
        "model = pcru_studio.load_model('wind.pcrumodel')\n"
        "for mode in ('greedy', 'roulette', 'viterbi', 'ngram', 'random', 'consensus'):\n"
        "    assert 'SSW' in model.generate('1 SSW 16 20 - - 0600', mode)\n"
        "print(*sys.modules, sep='\\n')",
        tmp_path,
    )
    assert "pcru_studio.engine.model.modes" in imported
    above = r"PySide6|pcru_studio\.(authoring|project|workspace|cli|gui)"
    assert [name for name in imported if re.match(above, name)] == []


def test_the_hosts_limit_on_a_csv_field_is_left_alone(tmp_path):
    (tmp_path / "long.csv").write_text("input,text\nS," + "word " * 100)
    printed = python(
        "import csv\n"
        "csv.field_size_limit(50)\n"
        "import pcru_studio\n"
        "print(len(pcru_studio.load_corpus('long.csv').rows[0].text.split()))\n"
        "print(csv.field_size_limit())",
        tmp_path,
    )
    assert printed == ["100", "50"]


def test_the_recipe_for_a_reader(tmp_path, monkeypatch):
    names = {}
    exec(recipe("Add a reader"), names)
    monkeypatch.setitem(readers.READERS, "query", names["READER"])
    path = tmp_path / "goals.pcru"
    rules = "Score(Text, Int) -> {Text} got {Int} | {Text} scored {Int}"
    path.write_text(f"input query -> Score(home, goals)\n{rules}")
    rows = [pcru_studio.Row("York scored 1", input="home=York&goals=1")]
    model = pcru_studio.train(pcru_studio.load_grammar(path), rows)
    assert model.generate(names["READER"].example) == "Leeds scored 2"


def test_the_recipe_for_a_function(tmp_path):
    """It is followed to the letter, in a copy of the source."""
    shutil.copytree(SOURCE, tmp_path / "pcru_studio", ignore=shutil.ignore_patterns("__pycache__"))
    file = tmp_path / "pcru_studio/engine/expressions/value_functions.py"
    file.write_text(file.read_text("utf-8") + recipe("Add a function for rules"), "utf-8")
    (tmp_path / "shop.pcru").write_text("input columns -> S\nS -> at {shop} | at {initials(shop)}")
    printed = python(
        "from pcru_studio import *\n"
        "grammar, row = load_grammar('shop.pcru'), Row('at ML', input='shop=Mill Lane')\n"
        "print(parse(grammar, row).status, parse(grammar, Row('at XY', row.input)).status)\n"
        "save_model(train(grammar, [row]), 'shop.pcrumodel')\n"
        "print(load_model('shop.pcrumodel').generate('shop=Old Market'))",
        tmp_path,
    )
    assert printed == ["full none", "at OM"]


def test_every_mode_has_its_words_and_its_colour():
    for table in MODE_HINTS, _HOW_CHOSEN, _PLAIN_MODES, MODE_COLOURS:
        assert table.keys() >= set(ALL_MODES)


def test_listing_the_commands_does_not_import_numpy(tmp_path):
    program = "import sys; from pcru_studio.cli.app import make_app; make_app()\n"
    assert python(program + "print('numpy' in sys.modules)", tmp_path) == ["False"]


def test_importing_the_package_waits_for_no_engine_and_every_public_name_works(tmp_path):
    printed = python(
        "import sys, pcru_studio\n"
        "print([name for name in sys.modules if name.startswith('pcru_studio.engine.')])\n"
        "print(set(pcru_studio.__all__) <= set(dir(pcru_studio)), hasattr(pcru_studio, 'absent'))\n"
        "print(all(getattr(pcru_studio, name).__name__ == name for name in pcru_studio.__all__))",
        tmp_path,
    )
    assert printed == ["['pcru_studio.engine.extensions']", "True False", "True"]
