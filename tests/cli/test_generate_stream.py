"""`pcru generate --corpus -`"""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from pcru_studio import load_corpus
from pcru_studio.engine.bundled import find_corpus, folder
from pcru_studio.engine.stream_lines import MAX_LINE

PIPED = "--corpus", "-"
SKY = "generate", "sky.pcru", *PIPED
PAIR = "input columns -> S\nS -> {a} and {b}"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "sky[{}]\n"),
        ("", '{{"input": "sky[{}]"}}\n'),
        ("author,input\n", 'A,"sky[{}]"\n'),
        ("author,input\n", '"A\nB",sky[{}]\n'),
        ("\ufeffInput\tauthor\r\n", 'sky[{}]\t5" tall\r\n'),
    ],
)
def test_a_text_comes_before_the_next_row_is_sent(converse, header, row):
    with converse(*SKY) as process:
        assert process.exchange((header + row.format("sun")).encode()) == ["expect sun"]
        assert process.exchange(row.format("hail").encode()) == [""]
        assert process.exchange(row.format("rain").encode()) == ["expect rain"]
        status, out, err = process.finish()
    assert (status, out, err.count(b"\n")) == (1, b"", 1)
    assert err.startswith(b"pcru: standard input: line ")


@pytest.mark.parametrize("name", sorted(p.stem for p in folder("corpora").glob("*-synthetic.*")))
def test_a_bundled_corpus_gives_the_same_texts_as_its_file(pcru, piping, write, name):
    path = find_corpus(name)
    top = "".join(path.read_text("utf-8").splitlines(keepends=True)[:13])
    asked = "generate", name.removesuffix("-synthetic"), "--mode", "roulette", "--json"
    from_file = pcru(*asked, "--corpus", write(f"top{path.suffix}", top))
    assert from_file.status == 0
    assert piping(top, *asked, *PIPED).json == from_file.json


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("jsonl", '{"a": 1.50}\n\n{"a": 2, "b": "x"}\n{"b": null, "a": 3}\n{"a": 1.50, "c": 1}\n'),
        ("csv", 'a;b\n1,5;x\n1,250;"y;\nz"\n;\n2;\n'),
        ("csv", "a,b\n1,2\na,b\n3,4\n"),
        ("csv", ",a,b\n0,1,x\n1,2,\n"),
        ("tsv", 'a\tb\n1\t"x\n2\ty"\n3\tz\n'),
        ("txt", "a=1, b=\na=2, b=x\n"),
    ],
)
def test_awkward_rows_give_the_same_texts_as_in_a_file(pcru, piping, write, suffix, text):
    words = " | ".join(f"w{number}" for number in range(50))
    rules = "input columns -> S\nS -> {a} {a * 2} B W\nB -> {b}\nB -> none otherwise\n"
    write("g.pcru", f"{rules}W -> {words}")
    asked = "generate", "g.pcru", "--mode", "random"
    from_file = pcru(*asked, "--corpus", write(f"rows.{suffix}", text))
    assert (from_file.status, len(from_file.lines) > 1) == (0, True), from_file.err
    assert piping(text, *asked, *PIPED).lines == from_file.lines


def test_the_order_of_dates_goes_by_the_rows_so_far(piping, write):
    write("g.pcru", 'language en_GB\ninput columns -> S\nS -> {date(day, "d MMMM")}')
    result = piping("day\n03/04/2026\n04/25/2026\n03/04/2026\n", "generate", "g.pcru", *PIPED)
    assert result.lines == ["", "25 April", "4 March"]


def test_plain_lines_are_inputs_with_any_reader_or_none(piping):
    assert piping("Gusts(30, n, n)\n", "generate", "gusts", *PIPED).lines == ["gusting 30"]
    rows = load_corpus("marine-synthetic").rows[:3]
    result = piping("\n".join(row.input for row in rows), "generate", "marine", *PIPED)
    assert (result.status, len(result.lines)) == (0, 3)


@pytest.mark.parametrize(
    ("header", "good", "bad", "cause"),
    [
        (b"", b'{"a": 1, "b": 2}', b'{"a": 1,', "(line 2, column 9)"),
        (b"", b'{"a": 1, "b": 2}', b"[1]", "not an object"),
        (b"", b'{"a": 1, "b": 2}', b'{"a": 1, "a": 2}', "twice"),
        (b"", b'{"a": 1, "b": 2}', b'{"a":' * 50_000, "nested too deeply"),
        (b"", b'{"a": 1, "b": 2}', b'{"a": "\xe9"}', "not UTF-8"),
        (b"", b"a=1, b=2", b"a=\xe9", "not UTF-8"),
        (b"a,b\n", b"1,2", b"1,2,3", "3 cells"),
        (b"a,b\n", b"1,2", b'"1"x,2', "quote"),
        (b"a,b\n", b"1,2", b'"1\n\xe9",2', "line 4 is not UTF-8"),
        (b"a,b\n", b"1,2", b'1,"' + b"x" * 2 * MAX_LINE, "over the limit"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_line_fails_alone(piping, write, header, good, bad, cause):
    sent = header + b"\n".join([good, bad, good])
    result = piping(sent, "generate", write("g.pcru", PAIR), *PIPED)
    assert (result.status, result.lines) == (1, ["1 and 2", "", "1 and 2"])
    assert cause in result.err and result.err.count("standard input") == 1


def test_the_format_can_be_named(piping, write):
    write("g.pcru", "input json -> S\nS -> {text}")
    sent = '{"text": "a"}\n[{"text": "b"}]\n'
    assert piping(sent, "generate", "g.pcru", *PIPED).status == 1
    assert piping(sent, "generate", "g.pcru", *PIPED, "--corpus-format", "txt").lines == ["a", "b"]


def test_the_options_for_a_corpus_apply(piping, write):
    sent = "who;v\nA;sky[sun]\né;sky[rain]\né;sky[rain]\né;sky[sun]\n".encode("utf-16")
    options = "--encoding", "utf-16", "--input-column", "v", "--distinct", "--where"
    assert piping(sent, *SKY, *options, "WHO=é").lines == ["expect rain", "expect sun"]
    assert "no rows with who=B" in piping(sent, *SKY, *options, "who=B").err
    assert "no column 'w'" in piping("v\nsky[sun]\n", *SKY, "--input-column", "w").err
    sent = '{"a": 1, "b": 2}\n{"a": 3, "b": 4, "c": 5}\n{"a": 1, "b": 2}\n'
    result = piping(sent, "generate", write("g.pcru", PAIR), *PIPED, "--distinct")
    assert result.lines == ["1 and 2", "3 and 4"]


def test_the_texts_and_failures_can_be_saved(piping):
    sent = 'id,input\n1,sky[sun]\n2,sky[hail]\n3,"x"y\n'
    assert piping(sent, *SKY, "-o", "out.jsonl", "--failed", "failed.csv").status == 1
    rows = list(map(json.loads, Path("out.jsonl").read_text().splitlines()))
    assert [(row["id"], row["text"]) for row in rows] == [("1", "expect sun"), ("2", ""), ("", "")]
    assert "line 4 has a quote" in rows[2]["problem"]
    assert len(load_corpus("failed.csv").rows) == 2


def test_a_misspelt_column_is_warned_of_at_the_end(piping, write):
    write("g.pcru", "input columns -> S(home, away)\nS(Text, n) -> {Text}")
    result = piping("home,awya\nA,B\n", "generate", "g.pcru", *PIPED)
    assert (result.lines, "awya" in result.err) == (["A"], True)


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="needs /dev/stdin")
def test_the_output_does_not_replace_a_redirected_file():
    before = Path("sky.csv").read_bytes()
    with Path("sky.csv").open("rb") as file:
        command = [sys.executable, "-m", "pcru_studio.cli", *SKY, "-o", "sky.csv"]
        done = subprocess.run(command, stdin=file, capture_output=True)
    assert b"would replace" in done.stderr and Path("sky.csv").read_bytes() == before
