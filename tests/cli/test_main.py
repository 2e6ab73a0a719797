"""What every command shares: exit statuses, streams, and never a traceback."""

import io
import json
import os
import re
import signal
import sys
from importlib.metadata import version
from itertools import count
from pathlib import Path

import pytest

from pcru_studio.cli import console, main


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_version(pcru):
    assert pcru("--version").lines == [f"pcru {version('pcru-studio')}"]


@pytest.mark.parametrize(
    "command",
    [
        "",
        "frobnicate",
        "check",
        "expand sky.pcru --input a --form b",
        "expand sky.pcru --limit -1",
        "generate sky.pcru",
        "generate sky.pcru --input a --corpus sky.csv",
        "generate sky.pcru --input a --where a=b",
        "generate sky.pcru --input a --mode [/bold]",
        "train sky.pcru sky.csv",
        "train sky.pcru sky.csv -o m --where author",
        "train sky.pcru sky.csv -o m --system absent",
        "score a sky.csv --mteval v1",
    ],
)
def test_wrong_usage_is_status_2(pcru, command):
    result = pcru(*command.split())
    assert (result.status, result.out) == (2, "")
    assert "Usage: pcru" in result.err


@pytest.mark.parametrize("bad", ["[bold]absent", "folder", "binary", "binary.pcruproj"])
@pytest.mark.parametrize(
    "command",
    [
        "check {}",
        "expand {}",
        "treebank sky.pcru {}",
        "train {} sky.csv -o m",
        "generate {} --input a",
        "generate sky.pcru --corpus {}",
        "score {} sky.csv",
    ],
)
def test_a_bad_file_is_status_1_and_is_named(pcru, command, bad):
    Path("folder").mkdir()
    for name in "binary", "binary.pcruproj":
        Path(name).write_bytes(bytes(range(256)))
    result = pcru(*command.format(bad).split())
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith(f"pcru: {bad}: ")


@pytest.mark.parametrize("verbose", ["-v {}", "{} -v", "-v {} --verbose"])
def test_verbose_logs_each_step_once_on_standard_error(pcru, verbose):
    command = "generate sky.pcru --input sky[sun]"
    logged, quiet = pcru(*verbose.format(command).split()), pcru(*command.split())
    assert (logged.status, logged.out) == (0, "expect sun\n")
    assert len(re.findall(r" INFO pcru_studio\S+: Loaded \S*sky.pcru: 7 rules", logged.err)) == 1
    assert (quiet.status, quiet.out, quiet.err) == (0, "expect sun\n", "")


def test_a_fault_of_our_own_is_a_message(capsys, monkeypatch):
    monkeypatch.delenv("PCRU_DEBUG", raising=False)
    monkeypatch.setattr("pcru_studio.cli.check.check_file", lambda _: 1 / 0)
    assert main(["check", "sky.pcru"]) == 1
    assert "internal error: ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="needs signals and POSIX pipes")
@pytest.mark.parametrize("interrupted", [False, True])
def test_a_closed_pipe_or_ctrl_c_ends_quietly(spawn, write, interrupted):
    with spawn("expand", write("g.pcru", "S -> a S | b S | c"), "--limit", "9" * 30) as process:
        assert process.stdout.readline() == b"c\n"
        if interrupted:
            process.send_signal(signal.SIGINT)
            process.stdout.read(5_000_000)  # bounded: a lost signal must fail, not hang
        process.stdout.close()
        assert (process.stderr.read().strip(), process.wait()) == (b"", 130 if interrupted else 1)


@pytest.mark.parametrize(("terminal", "shown"), [(False, "é🌧"), (True, r"\xe9\U0001f327")])
def test_any_letter_survives_an_ascii_locale(monkeypatch, write, terminal, shown):
    def output(*options):
        stream = io.TextIOWrapper(io.BytesIO(), "ascii")
        stream.isatty = lambda: terminal
        with monkeypatch.context() as patch:
            patch.delenv("PYTHONIOENCODING", raising=False)
            patch.setattr(sys, "stdout", stream)
            assert main(["expand", write("g.pcru", 'S -> "é🌧"'), *options]) == 0
        return stream.buffer.getvalue().decode().strip()

    assert output() == shown
    assert json.loads(output("--json")) == {"realisations": ["é🌧"]}


def test_a_terminal_gets_progress_and_no_control_sequences(monkeypatch, write):
    write("c.txt", "\x1b[2Jhail\nsun\n")
    out, err = Terminal(), Terminal()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        patch.setattr(sys, "stderr", err)
        patch.setattr(console.time, "monotonic", count().__next__)
        assert main(["treebank", "sky.pcru", "c.txt"]) == 0
    assert "Rows parsed: 1 of 2\r" in err.getvalue()
    assert out.getvalue().endswith("\\x1b[2Jhail\n")


def test_nothing_heavy_is_imported(spawn):
    process = spawn("train", "sky.pcru", "sky.csv", "-o", "m", PYTHONPROFILEIMPORTTIME="1")
    imported = set(re.findall(r"\| +(\w+)", process.communicate()[1].decode()))
    assert (process.returncode, "typer" in imported) == (0, True)
    assert not imported & {"PySide6", "numpy", "openpyxl", "sacrebleu", "rich"}
