import io
import json
import tracemalloc

import pytest

from pcru_studio import Model, load_corpus, load_grammar, load_model, train
from pcru_studio.engine.stream_lines import MAX_LINE
from pcru_studio.engine.systems.model_file import dump_model, parse_model
from pcru_studio.engine.systems.registry import SYSTEMS
from pcru_studio.engine.systems.serving import serve_lines
from tests.support.grammars import grammar

ECHO = Model(grammar("input json -> S\nS -> {a}"))
GOOD = b'{"input": {"a": "x"}}'


def served(model, *lines):
    sent = (line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines)
    serve_lines(model, io.BytesIO(b"".join(line + b"\n" for line in sent)), out := io.BytesIO())
    return list(map(json.loads, out.getvalue().decode().splitlines()))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"", "is empty"),
        (b" \t\r", "is empty"),
        (b"{", "not JSON at character 2"),
        (GOOD + GOOD, "Extra data"),
        (GOOD + b"\r" + GOOD, "Extra data"),
        (b'{"input": "\xe9"}', "not UTF-8 text, at character 12"),
        (b'{"input": "\xed\xa0\x80"}', "not UTF-8"),
        (b"\xf0\x9f", "not UTF-8"),
        (GOOD.decode().encode("utf-16-le"), "NUL"),
        (b'{"input": {"a": "\\ud800"}}', "\\ud800, half of a surrogate pair"),
        (b'{"\\udc00": 1}', "surrogate"),
        (b'{"input": {"a": NaN}}', "no NaN"),
        (b'{"input": {"a": -Infinity}}', "no -Infinity"),
        (b"[" * 200_000, "nested too deeply"),
        (b'{"input": ' + b'{"a": ' * 50_000 + b"1" + b"}" * 50_001, "nested too deeply"),
        (b" " * (MAX_LINE + 1 - len(GOOD)) + GOOD, "over the limit"),
        (b'["input"]', 'not ["input"]'),
        (b"null", "not null"),
        (b"{}", "no input"),
        (b'{"a": "x"}', 'no key "a"'),
        (b'{"input": "{}", "input": "{}"}', '"input" twice'),
        (b'{"input": 3}', "a string, an object or a list of objects, not 3"),
        (b'{"input": []}', "not []"),
        (b'{"input": [{}, "a"]}', "list of objects"),
        (b'{"input": {}}', "no text"),
        ({"input": "{}", "seed": True}, "seed must be a whole number, not true"),
        ({"input": "{}", "seed": 1.5}, "not 1.5"),
        (b'{"input": "{}", "seed": ' + b"9" * 5000 + b"}", "at most 100 digits"),
        ({"input": "{}", "variants": "3"}, 'variants must be a whole number, not "3"'),
        ({"input": "{}", "variants": 0}, "from 1 to 1,000"),
        ({"input": "{}", "variants": 10**9}, "from 1 to 1,000"),
        ({"input": "{}", "mode": "all", "variants": 1}, 'no mode "all"'),
        ({"input": "{}", "mode": ["greedy"]}, 'no mode ["greedy"]'),
        ({"input": "{}", "mode": "x" * 9000}, "x…"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_line_gets_its_cause_and_the_next_its_text(line, cause):
    refusal, answer = served(ECHO, line, GOOD)
    assert (list(refusal), answer) == (["error"], {"text": "x"})
    assert cause in refusal["error"]


@pytest.mark.parametrize(
    "line",
    [
        b"\xef\xbb\xbf" + GOOD + b"\r",
        b"\xef\xbb\xbf" + b" " * (MAX_LINE - len(GOOD)) + GOOD + b"\r",
        {"input": {"a": "x"}, "mode": None, "seed": None, "variants": None},
        {"input": '{"a": "x"}', "seed": -1},
        {"input": [{"a": "x"}]},
    ],
    ids=range(5),
)
def test_other_spellings_of_a_request(line):
    assert served(ECHO, line, line) == [{"text": "x"}] * 2


@pytest.mark.parametrize("reader", ["json", "columns", "slots"])
@pytest.mark.parametrize("value", ["1.50", "1e3", "12345678901234567890123", "true", "[1.10, 2]"])
def test_a_value_is_written_as_from_a_json_corpus(tmp_path, reader, value):
    model = Model(grammar(f"input {reader} -> S\nS -> {{list a: {{item}}}}"))
    (path := tmp_path / "rows.jsonl").write_text(f'{{"a": {value}}}')
    text = Model(grammar("input json -> S\nS -> {list a: {item}}")).generate(
        load_corpus(path).rows[0]
    )
    assert value.strip("[").partition(",")[0] in text
    assert served(model, f'{{"input": {{"a": {value}}}}}'.encode()) == [{"text": text}]


def test_an_answer_has_no_character_that_any_reader_takes_for_a_line_end():
    class Breaking(Model):
        def generate(self, *_):
            return "a\nb\rc\x85d\u2028e\u2029f\x1cg"

    assert served(Breaking(ECHO.grammar), GOOD) == [{"text": "a\nb\rc\x85d\u2028e\u2029f\x1cg"}]


def test_the_mode_is_the_models_own_unless_another_is_asked_for():
    model = Model(grammar("S -> " + " | ".join(f"w{n}" for n in range(99)))).with_mode("random")
    requests = {"input": ""}, {"input": "", "seed": 7}, {"input": "", "mode": "greedy"}
    texts = [answer["text"] for answer in served(model, *requests)]
    assert texts == [model.generate("", "random", 0), model.generate("", "random", 7), "w0"]
    assert len(set(texts)) == 3


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_kind_of_model_file_is_served(system):
    rows = load_corpus("wind-synthetic").rows[:8]
    model = parse_model(dump_model(train(load_grammar("wind"), rows, system=system)), "m")
    request = {"input": rows[0].input}
    text, several, fields = served(model, request, request | {"variants": 2}, {"input": {}})
    assert text == {"text": model.generate(rows[0].input)}
    assert "input is a string" in fields["error"]
    if system == "pcru":
        assert several == {"texts": model.variants(rows[0].input, 2)}
    else:
        assert "gives no variants" in several["error"]


def test_a_fault_of_our_own_is_an_answer(monkeypatch):
    model = load_model("gusts")
    monkeypatch.setattr(model, "variants", lambda *_: 1 / 0)
    request = {"input": "Gusts(30, n, n)"}
    fault, answer = served(model, request | {"variants": 1}, request)
    assert ("ZeroDivisionError" in fault["error"], list(answer)) == (True, ["text"])


def test_a_long_line_is_never_held_whole():
    requests = io.BytesIO(b"x" * 40 * MAX_LINE + b"\n" + GOOD)
    tracemalloc.start()
    try:
        serve_lines(ECHO, requests, out := io.BytesIO())
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 10 * MAX_LINE and out.getvalue().endswith(b'}\n{"text": "x"}\n')
