"""The light install agrees with the whole one, and its libraries are enough to generate.

`.ci/light` makes a real one. Here the other libraries are hidden from a process.
"""

import json
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import pcru_studio
from pcru_studio.engine.bundled import folder
from pcru_studio.engine.model.modes import ALL_MODES
from pcru_studio.engine.systems.registry import SYSTEMS
from pcru_studio.evaluation.reports.export import LIGHT_INSTALL

ROOT = Path(__file__).parents[1]
WHOLE, LIGHT = (
    tomllib.loads((ROOT / name).read_text("utf-8"))
    for name in ("pyproject.toml", "light/pyproject.toml")
)
PCRU = "from pcru_studio.cli import main; sys.exit(main())"
ADVICE = "run `pip install .` in a checkout"


def with_their_own(requirements):
    for each in map(Requirement, requirements):
        if not each.marker or each.marker.evaluate({"extra": ""}):
            yield canonicalize_name(each.name)
            yield from with_their_own(requires(each.name) or [])


@pytest.fixture(scope="module")
def hidden():
    kept = {"pcru-studio", *with_their_own(LIGHT["project"]["dependencies"])}
    return [
        module
        for module, owners in packages_distributions().items()
        if kept.isdisjoint(map(canonicalize_name, owners))
    ]


@pytest.fixture
def light(hidden, tmp_path):
    def run(program, *arguments):
        hiding = f"import sys; sys.modules.update(dict.fromkeys({hidden}))\n"
        command = [sys.executable, "-c", hiding + program, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


def test_the_two_projects_agree():
    whole, light = WHOLE["project"], LIGHT["project"]
    assert set(light["dependencies"]) < set(whole["dependencies"])
    assert light["version"] == whole["version"] + "+light"
    for key in "name", "license", "requires-python", "scripts", "gui-scripts":
        assert light[key] == whole[key]
    assert LIGHT["build-system"] == WHOLE["build-system"]


def test_the_heavy_libraries_are_left_out(hidden):
    assert {"PySide6", "scipy", "numpy", "pyqtgraph", "lxml"} <= set(hidden)


def test_export_gives_the_manuals_command():
    assert f"/{LIGHT_INSTALL}\n" in (ROOT / "docs/serving.md").read_text("utf-8")


def test_every_example_and_every_system_generates_alike(light, tmp_path):
    names = [
        path.stem.removesuffix("-synthetic") for path in folder("corpora").glob("*-synthetic.*")
    ]
    options = [(name, {"decision_maker": "context"}) for name in names]
    options += [("wind", {"system": system}) for system in SYSTEMS]
    asked, wanted = [], []
    for at, (name, settings) in enumerate(options):
        rows = pcru_studio.load_corpus(f"{name}-synthetic").rows[:5]
        model = pcru_studio.train(pcru_studio.load_grammar(name), rows, **settings)
        pcru_studio.save_model(model, tmp_path / f"{at}.pcrumodel")
        asked.append(name)
        wanted.append([model.generate(row, mode) for row in rows[:2] for mode in ALL_MODES])
    done = light(
        "import json, pcru_studio\n"
        "for at, name in enumerate(sys.argv[1:]):\n"
        "    model = pcru_studio.load_model(f'{at}.pcrumodel')\n"
        "    rows = pcru_studio.load_corpus(f'{name}-synthetic').rows[:2]\n"
        f"    print(json.dumps([model.generate(r, m) for r in rows for m in {ALL_MODES}]))",
        *asked,
    )
    assert list(map(json.loads, done.stdout.splitlines())) == wanted, done.stderr


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "generate products --corpus products-synthetic -o texts.csv",
        "generate notes.pcru --input a=b -o texts.html",
    ],
)
def test_commands_that_work(light, tmp_path, command):
    (tmp_path / "notes.pcru").write_text('output markdown\ninput slots -> S\nS -> "# " {a}')
    done = light(PCRU, *command.split())
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("program", "arguments", "library"),
    [
        (PCRU, "generate gusts --corpus rows.xlsx", "openpyxl"),
        (PCRU, "generate gusts --corpus gusts-synthetic -o texts.xlsx", "openpyxl"),
        (PCRU, "present bulletin --limit 1", "lxml"),
        (PCRU, "draft football-synthetic -o g.pcru", "numpy"),
        (PCRU, "train gusts gusts-synthetic --decision-maker context -o m.pcrumodel", "numpy"),
        ("from pcru_studio.gui.launcher import main; sys.exit(main())", "", "PySide6"),
    ],
)
def test_other_work_says_in_a_line_what_to_install(light, tmp_path, program, arguments, library):
    (tmp_path / "rows.xlsx").touch()
    done = light(program, *arguments.split())
    [message] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert f"needs {library}," in message and ADVICE in message


def test_the_api_raises_its_own_error(light, tmp_path):
    (tmp_path / "rows.xlsx").touch()
    done = light(
        "from pcru_studio import *\n"
        "wind, rows = load_grammar('wind'), load_corpus('wind-synthetic').rows[:3]\n"
        "for work in (lambda: load_corpus('rows.xlsx'), lambda: score(['a'], ['a']),\n"
        "             lambda: train(wind, rows, system='pscfg-semantic')):\n"
        "    try: work()\n"
        "    except PcruError as error: print(error)"
    )
    assert done.stdout.count(ADVICE) == 3, done.stderr
