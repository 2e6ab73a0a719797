"""`pcru test`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from pcru_studio.authoring.expectations import KEY, dump_expectations, read_expectations, try_all
from pcru_studio.authoring.guarantees.guarantee import Guarantee
from pcru_studio.authoring.verdict import Verdict
from pcru_studio.engine import bundled
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.loading import load_grammar
from pcru_studio.engine.wording import counted
from pcru_studio.project.inputs import corpora_of, project_rows
from pcru_studio.project.project_file import SUFFIX, load_project
from . import console, options
from .sources import is_project

ProjectName = Annotated[
    str, Argument(metavar="PROJECT", help=f"A {SUFFIX} file, or a bundled example such as wind.")
]


def test(project: ProjectName, as_json: options.Json = False) -> None:
    """Run a project's expectations: what an input must or must never give, and its guarantees.

    The exit status is 1 if any fails.
    """
    path = _project_path(project)
    loaded = load_project(path)
    try:
        expectations = read_expectations(loaded.extra)
    except FileError as error:
        raise FileError(f"{path}: {error}") from None
    grammar = load_grammar(loaded.grammar)
    needs_rows = any(isinstance(each, Guarantee) for each in expectations)
    rows = project_rows(corpora_of(loaded), loaded.extra) if needs_rows else []
    with console.progress("Testing") as progress:
        verdicts = try_all(grammar, expectations, rows, progress)
    results = [(each, verdicts[each]) for each in expectations]
    failed = sum(not verdict.passed for _, verdict in results)
    if as_json:
        entries = [dump_expectations([each])[0] | _data(verdict) for each, verdict in results]
        totals = {"passed": len(results) - failed, "failed": failed}
        console.say_json({**totals, "expectations": entries})
    else:
        for expectation, verdict in results:
            console.say(f"{'ok  ' if verdict.passed else 'FAIL'}  {expectation.statement}")
            if not verdict.passed:
                console.say(*(f"      {s}" for s in (verdict.reason, expectation.note) if s))
            elif verdict.is_weak or isinstance(expectation, Guarantee):
                console.say(f"      {verdict.reason}")
        console.say_on_stderr(f"{counted(len(results), 'expectation')}, {failed:,} failed")
    if not results:
        console.note(f"{path} has no expectations. Add them in the window, or as [[{KEY}]] tables.")
    if failed:
        raise Exit(1)


def _data(verdict: Verdict) -> dict[str, object]:
    data: dict[str, object] = {"passed": verdict.passed, "reason": verdict.reason}
    if found := verdict.counterexample:
        data["counterexample"] = {
            "input": found.row.shown_input,
            "text": found.text,
            "rule": found.rule,
        }
    return data


def _project_path(name: str) -> Path:
    """A grammar stands for the project of the same name beside it."""
    if is_project(name):
        return Path(name)
    path = bundled.find_grammar(name).with_suffix(SUFFIX)
    if not path.exists():
        raise FileError(f"{name}: expectations are kept in a project. Name a {SUFFIX} file.")
    return path
