import itertools
import json
from random import Random

import nltk
import pytest

import pcru_studio
from pcru_studio import PcruError
from pcru_studio.authoring.conversion.convert import convert_file
from pcru_studio.cli import main
from tests.support.commandtalk import commandtalk
from tests.support.grammars import grammar, texts


@pytest.fixture
def convert(tmp_path):
    def convert(source):
        (tmp_path / "g.cfg").write_text(source, encoding="utf-8")
        return convert_file(tmp_path / "g.cfg")

    return convert


def random_cfg(seed, sizes):
    random, names = Random(seed), ["S", "np", "VP/x", "A-1"]
    items = [*names, "'a'", "'b'", '"c"']
    rights = (" ".join(random.choices(items, k=random.choice(sizes))) for _ in itertools.count())
    return "\n".join(f"{name} -> {next(rights)} | {next(rights)} | 'a' 'b'" for name in names)


SENTENCES = [words for size in range(1, 6) for words in itertools.product("ab", repeat=size)]


def test_parse_counts_are_nltks(convert):
    ambiguous = 0
    for seed in range(12):
        source = random_cfg(seed, [2, 2, 3])
        ours, theirs = grammar(convert(source).text), nltk.ChartParser(nltk.CFG.fromstring(source))
        for words in [*SENTENCES, *(("a", "b") * n for n in (3, 4, 5))]:
            count = len(list(theirs.parse(words)))
            assert pcru_studio.parse(ours, " ".join(words)).derivations == count, (source, words)
            ambiguous += count > 1
    assert ambiguous > 5


def test_loops_and_empty_rules_keep_the_language(convert):
    rewritten = 0
    for seed in range(25):
        source = random_cfg(seed, [0, 1, 1, 2])
        done, theirs = convert(source), nltk.CFG.fromstring(source)
        ours, parser = grammar(done.text), nltk.EarleyChartParser(theirs)
        rewritten += any("can go round" in note for note in done.notes)
        for words in SENTENCES[:14]:
            found = parser.chart_parse(words).select(
                start=0, end=len(words), lhs=theirs.start(), is_complete=True
            )
            status = pcru_studio.parse(ours, " ".join(words)).status
            assert (status == "full") == any(True for _ in found), (source, words)
    assert rewritten > 3


def test_probabilities_carry_over(convert):
    done = convert("%start T\nS -> 'no' [1.0]\nT -> 'x' [0.25] | \\\n 'Y z' [.75] # why")
    model = pcru_studio.Model(grammar(done.text))
    result = model.realise("")
    assert (done.format, done.notes, result.text) == ("NLTK PCFG", (), "Y z")
    assert [option.probability for option in result.choices[0].options] == [0.25, 0.75]
    assert "# why" in done.text


@pytest.mark.parametrize(
    ("source", "note", "language"),
    [
        ("S -> 'a' | Gone", "Gone has no rules", ["a"]),
        ("S -> 'a' | 'a'", "the same rule twice", ["a"]),
        ("S -> S | 'a'", "adds no text", ["a"]),
        ("S -> 'a' [0.2] | 'b' [0.2]", "add up to 0.4", ["a", "b"]),
        ("S -> 'a' | 'A'", "takes them for one word", ["A", "a"]),
        ("S -> 'a' ',' 'b' \"n't\"", "beside these: ',', \"n't\".", ["a, bn't"]),
    ],
)
def test_what_changes_is_named(convert, source, note, language):
    done = convert(source)
    assert note in done.notes[0]
    assert note in done.text
    assert sorted(texts(done.text)) == language


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "no rules|empty"),
        ("S -> 'a'\nS -> 'b", "line 2: a terminal lacks"),
        ("S -> NP[NUM=?n]", "Feature grammars"),
        ("S = a", "a rule looks like"),
        ("S -> 'a' [1.5]", "greater than 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(convert, source, message):
    with pytest.raises(PcruError, match=message):
        convert(source)


def test_the_command(tmp_path, capsys):
    source, target = tmp_path / "g.cfg", tmp_path / "g.pcru"
    source.write_text("S -> 'a' | B")
    assert main(["convert", str(source), "-o", str(target), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["notes"] == ["B has no rules, and stays a dead end."]
    assert texts(target.read_text()) == ["a"]
    assert main(["convert", str(source), "-o", str(source)]) == 1
    assert source.read_text() == "S -> 'a' | B"


def test_commandtalk_keeps_all_its_parse_counts(data):
    source, sentences = commandtalk(data)
    rules = grammar(convert_file(source).text)
    assert len(sentences) == 162
    assert [
        (pcru_studio.parse(rules, text).derivations, text) for _, text in sentences
    ] == sentences
