"""`pcru serve`, through real pipes."""

import json
import os
import signal
import subprocess
import sys

import pytest

from pcru_studio.engine.stream_lines import MAX_LINE

SUN = b'{"input": "sky[sun]"}\n'
posix = pytest.mark.skipif(os.name == "nt", reason="needs signals and POSIX pipes")


def ask(process, line):
    return json.loads(process.exchange(line)[0])


def test_each_line_is_answered_before_the_next_is_sent(converse):
    with converse("serve", "sky.pcru") as server:
        assert ask(server, SUN) == {"text": "expect sun"}
        for bad in b"\n", b"\xff\n", b"{\n", b'{"input": "sky[hail]"}\n':
            assert list(ask(server, bad)) == ["error"]
        assert ask(server, b'{"input": {"sky": "sun"}, "variants": 2}\r\n') == {
            "texts": ["expect sun", "it brings sun"]
        }
        assert server.finish(SUN.strip()) == (0, b'{"text": "expect sun"}\n', b"")


def test_a_long_line_is_refused_before_it_ends(converse):
    with converse("serve", "sky.pcru") as server:
        assert "limit of 1,000,000" in ask(server, b"x" * (MAX_LINE + 9_000))["error"]
        assert ask(server, b"x" * 3 * MAX_LINE + b"\n" + SUN) == {"text": "expect sun"}


def test_it_speaks_utf_8_in_any_locale_and_warns_on_standard_error(converse, write):
    write("g.pcru", "input json -> S\nS -> à {place} {weather}")
    narrow = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "latin-1"}
    with converse("serve", "g.pcru", **narrow) as server:
        request = '{"input": {"place": "Łódź", "weather": "🌧"}}\n{"input": {"plaec": "x"}}\n'
        status, out, err = server.finish(request.encode())
    first, second = out.decode().splitlines()
    assert (status, first, list(json.loads(second))) == (0, '{"text": "à Łódź 🌧"}', ["error"])
    assert b"plaec" in err


@posix
def test_ctrl_c_ends_it_quietly(converse):
    with converse("serve", "sky.pcru") as server:
        ask(server, SUN)
        server.send_signal(signal.SIGINT)
        assert (server.wait(), server.stdout.read(), server.stderr.read().strip()) == (
            130,
            b"",
            b"",
        )


@posix
def test_a_closed_pipe_ends_it_quietly(converse):
    with converse("serve", "sky.pcru") as server:
        server.stdout.close()
        server.exchange(SUN, 0)
        assert (server.wait(), server.stderr.read()) == (1, b"")


def test_the_log_stays_off_standard_output(piping):
    result = piping(SUN, "serve", "sky.pcru", "-v")
    assert (result.status, result.json, "Loaded" in result.err) == (0, {"text": "expect sun"}, True)


def test_a_bad_model_is_status_1_with_nothing_on_standard_output(pcru, write):
    result = pcru("serve", write("m.pcrumodel", "{"))
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith("pcru: m.pcrumodel")


def test_serving_imports_only_what_it_needs():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "pcru_studio.cli", "serve", "sky.pcru"],
        input=SUN,
        capture_output=True,
    )
    assert done.stdout == b'{"text": "expect sun"}\n' and b"engine.model.modes" in done.stderr
    for name in "treebank.chart", "authoring", "metrics", "baselines.generator", "pydantic":
        assert name.encode() not in done.stderr
