"""The manual is complete, its links lead somewhere, and its examples do what it says."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

import pcru_studio
from pcru_studio.cli.app import make_app
from pcru_studio.gui.manual.pages import anchor

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


def commands(group, name="pcru"):
    for word, command in group.commands.items():
        yield f"{name} {word}", command
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} {word}")


def test_every_command_and_option_is_named():
    manual = "".join(map(read, PAGES))
    wanted = set()
    for name, command in commands(get_command(make_app())):
        wanted.add(f"## {name}" if name.count(" ") == 1 else name)
        wanted |= {each.opts[0] for each in command.params if each.opts[0].startswith("-")}
    assert {words for words in wanted if words not in manual} == set()


def test_every_public_name_is_named():
    page = read(ROOT / "docs/api.md")
    assert [name for name in pcru_studio.__all__ if f"`{name}" not in page] == []


@every_page
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", FENCE.sub("", read(page))):
        name, _, place = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if place:
            headings = re.findall(r"^#+ (.*)", FENCE.sub("", read(target)), re.MULTILINE)
            assert place in map(anchor, headings), link


@every_page
def test_examples_run(page, pcru, piping, write):
    names = {}
    for language, file, body in FENCE.findall(read(page)):
        if file or language == "pcru":
            write(file or "example.pcru", body)
        if language == "pcru":
            checked = pcru("check", file or "example.pcru")
            assert checked.status == 0, checked.out
        elif language == "console":
            for example in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                run(pcru, piping, write, *example.replace("\\\n", "").split("\n", 1))
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(body, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs


def run(pcru, piping, write, line, expected):
    program, *arguments = shlex.split(line, comments=True)
    assert program == "pcru"
    if ">" in arguments:
        result = pcru(*arguments[:-2])
        write(arguments[-1], result.out)
    elif "<" in arguments:
        result = piping(Path(arguments[-1]).read_bytes(), *arguments[:-2])
    else:
        result = pcru(*arguments)
    assert bool(result.status) == line.endswith("# fails"), f"{line}\n{result.err}"
    if expected.strip():
        wanted, flags = expected.rstrip() + "\n", doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(wanted, result.out, flags), result.out
