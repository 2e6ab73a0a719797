"""`pcru outputs`, guarantees, the checks of `pcru export`, and what suggestions would do."""

import json
from pathlib import Path

import pytest

RULES = """output sentence_case
input columns -> Text
Text  -> {name} is Where {platforms} . it is good .
Where -> out only on | out on
"""
ROWS = """name,platforms,text
Rook,PC,Rook is out only on PC. It is good.
Wren,PC|Mac,Wren is out only on PC|Mac. It is good.
"""
FIRST = "{name} is out only on {platforms}."


@pytest.fixture
def project(write):
    def project(more=""):
        write("p.pcru", RULES)
        write("p.csv", ROWS)
        head = 'version = 1\ngrammar = "p.pcru"\n[[corpus]]\npath = "p.csv"\n'
        return write("p.pcruproj", head + more)

    return project


def test_outputs_lists_patterns_with_their_verdicts_and_flags(pcru, project):
    found = json.loads(
        pcru("outputs", project('[patterns]\n"It is good." = "approved"'), "--json").out
    )
    assert found["patterns"] == [
        {
            "pattern": FIRST,
            "rows": 2,
            "example": "Wren is out only on PC|Mac.",
            "verdict": "unread",
            "flags": ["raw list"],
        },
        {
            "pattern": "It is good.",
            "rows": 2,
            "example": "It is good.",
            "verdict": "approved",
            "flags": [],
        },
    ]
    assert (found["rows"], found["approved"]) == (2, 0)


def test_outputs_takes_other_data_and_counts_rows_with_no_text(pcru, project, write):
    result = pcru("outputs", project(), "--corpus", write("new.csv", "name,platforms\nA,B\n,C\n"))
    assert result.lines[0] == f"1  unread    {FIRST}"
    assert "1 row without a text" in result.err


def test_a_broken_guarantee_shows_the_input_a_text_and_the_rule(pcru, project):
    name = project('[[expectation]]\nnever_says = "only"\nwhen = \'contains(platforms, "|")\'')
    result = pcru("test", name)
    assert result.status == 1
    assert all(
        part in result.out for part in ("name=Wren", "Wren is out only", "Where -> out only on")
    )
    [entry] = json.loads(pcru("test", name, "--json").out)["expectations"]
    assert (entry["never_says"], entry["passed"]) == ("only", False)
    assert entry["counterexample"]["rule"] == "Where -> out only on"


def test_a_guarantee_covers_every_corpus_and_the_saved_examples(pcru, project, write):
    claim = '[[expectation]]\nnever_says = "on Amiga"\n'
    assert "Proved for every derivation" in pcru("test", project(claim)).out
    write("more.csv", "name,platforms\nKite,Amiga\n")
    assert pcru("test", project(claim + '[[corpus]]\npath = "more.csv"')).status == 1
    assert (
        pcru("test", project(claim + '[[example]]\ninput = "name=A, platforms=Amiga"')).status == 1
    )


def test_export_warns_and_with_strict_saves_only_what_has_passed(pcru, project):
    result = pcru("export", project('[[expectation]]\nnever_says = "only"'), "-o", "a.pcrumodel")
    assert result.status == 0
    assert result.err.index("1 expectation fails") < result.err.index("2 patterns are unread")
    assert pcru("export", project(), "--strict", "-o", "b.pcrumodel").status == 1
    assert not Path("b.pcrumodel").exists()
    read = f'[patterns]\n"It is good." = "approved"\n"{FIRST}" = "approved"'
    assert pcru("export", project(read), "--strict", "-o", "b.pcrumodel").status == 0


def test_export_checks_data_files_that_share_a_name(pcru, project, write):
    more = '[[expectation]]\nnever_says = "Amiga"\n'
    for folder, platform in ("a", "Amiga"), ("b", "PC"):
        Path(folder).mkdir()
        write(f"{folder}/new.csv", f"name,platforms\nKite,{platform}\n")
        more += f'[[corpus]]\npath = "{folder}/new.csv"\n'
    assert "1 expectation fails" in pcru("export", project(more), "-o", "a.pcrumodel").err


def test_generate_uses_the_mode_that_ships(pcru, project):
    pcru("export", project(), "--mode", "random", "-o", "p.pcrumodel")

    def texts(*options):
        asked = "generate", "p.pcrumodel", "--input", "name=A, platforms=B", *options
        return {pcru(*asked, "--seed", str(seed)).out for seed in range(12)}

    assert (len(texts()), len(texts("--mode", "greedy"))) == (2, 1)


def test_the_report_opens_with_guarantees_and_patterns(pcru, project):
    pcru("report", project('[[expectation]]\nnever_says = "bad"'), "--no-scores", "-o", "r.html")
    page = Path("r.html").read_text("utf-8")
    assert (
        page.index("2 patterns are unread")
        < page.index("1 guarantee holds")
        < page.index('id="examples"')
    )


@pytest.mark.parametrize(
    ("text", "rule", "warning"),
    [
        ("winds 30 knots", 'Verb -> ""', "It has no words"),
        ("winds slowly slowly rising 30 knots", "slowly", "twice in a row"),
    ],
)
def test_a_suggestion_that_would_spoil_the_outputs_says_so(pcru, write, text, rule, warning):
    rules = (
        "input slots -> S(speed)\nS(Int) -> winds Verb {Int} knots\nVerb -> rising | slowly rising"
    )
    rows = f"input,text\nspeed[20],winds rising 20 knots\nspeed[30],{text}\n"
    result = pcru("suggest", write("s.pcru", rules), write("s.csv", rows), "--json")
    first = json.loads(result.out)["suggestions"][0]
    assert rule in first["rule"]
    assert warning in first["warnings"][0]
    assert 0.3 < first["share"] < 0.7


def test_export_shows_how_to_serve_and_prints_only_python(pcru, piping, project):
    result = pcru("export", project(), "-o", "p.pcrumodel")
    compile(result.out, "printed", "exec")
    *_, install, _, command, request = map(str.strip, result.err.splitlines())
    assert install == "pip install ./light"
    assert list(piping(request, *command.split()[1:]).json) == ["text"]
