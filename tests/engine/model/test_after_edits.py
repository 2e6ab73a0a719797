"""What is carried over a series of edits is what starting afresh gives."""

import os
import pickle
from contextlib import suppress
from random import Random

import pytest

from pcru_studio import Model, Row, load_corpus, load_grammar
from pcru_studio.authoring.drafting.draft import draft_grammar
from pcru_studio.authoring.proofreading.patterns import proofread
from pcru_studio.authoring.proofreading.reading import KeepingReader
from pcru_studio.engine.bundled import folder
from pcru_studio.engine.corpus.rows import Corpus
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.model.context import fitting
from pcru_studio.engine.model.context.tracing import Tracer
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.model.training import Reusable, train, trained
from pcru_studio.engine.progress import no_progress
from pcru_studio.engine.systems.model_file import dump_model
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.data_brute_force import RandomDataGrammar
from tests.support.data_grammars import as_row
from tests.support.games import games
from tests.support.grammars import grammar
from tests.support.random_edits import edited

SERIES = int(os.environ.get("PCRU_RANDOM_GRAMMARS", "250")) // 20


class Author:
    """Keeps what the window keeps from one edit to the next."""

    def __init__(self, rules, rows, *, raw=False, keeps_rules=True):
        self.rules, self.rows, self.reusable = rules, rows, Reusable()
        self.settings, self.keeps_rules = Settings(raw, 2, "context"), keeps_rules
        self.summaries = self.tracer(rules).summaries(rows)
        self.texts = None
        self.write(self.train())

    def write(self, model):
        reader = KeepingReader(
            model, {n: s.rules for n, s in enumerate(self.summaries)}, self.texts
        )
        found = proofread(model, self.rows, reader=reader)
        self.texts = model.grammar, pickle.loads(pickle.dumps(reader.kept))
        return found

    def tracer(self, rules):
        return Tracer(Treebanker(rules), self.settings.raw, keeps_rules=self.keeps_rules)

    def edit(self, rules):
        known = pickle.loads(pickle.dumps(self.summaries))
        self.summaries = self.tracer(rules).refresh(self.rules, self.rows, known)
        self.rules, self.before = rules, self.rules
        return self.train()

    def train(self):
        given = self.rules, self.rows, self.settings, no_progress, self.summaries
        return trained(*given, reusable=self.reusable).model

    def edit_and_compare(self, rules):
        model, cold = self.edit(rules), self.tracer(rules).summaries(self.rows)
        note = self.before.sources, rules.sources
        for row, ours, theirs in zip(self.rows, self.summaries, cold, strict=True):
            assert _plain(ours) == _plain(theirs), (*note, row)
            assert not (theirs.rules and theirs.rules.offered & ~ours.rules.offered), (*note, row)
        assert dump_model(model) == dump_model(train(rules, self.rows, self.settings)), note
        assert _read(self.write(model)) == _read(proofread(model, self.rows)), note


def _read(found):
    patterns = [(each.text, each.rows, each.flagged, each.unsaid) for each in found.patterns]
    return found.texts, found.problems, found.flagged, found.unread, patterns


def _plain(summary):
    trace, rules = summary.trace, summary.rules
    trees = [[(rule, trace.symbols[at], *rest) for rule, at, *rest in t] for t in trace.trees]
    return (
        (summary.status, summary.derivations, summary.covered, summary.problem),
        {rule: round(count, 9) for rule, count in summary.counts.items()},
        rules and (set(rules.goals), rules.has_text),
        trace.records,
        sorted(repr([(r, s[:4], sorted(s.values or ()), *x) for r, s, *x in t]) for t in trees),
    )


def _rows(source, rules, random):
    """Its own texts, some of them with another's input or with a word changed."""
    model, inputs, rows = Model(rules), [as_row(source.record()) for _ in range(5)], []
    for seed, row in enumerate(inputs * 2):
        text = "u 1 v"
        with suppress(PcruError):
            text = model.generate(random.choice([row, row, inputs[0]]), "random", seed)
        words = text.split()[:12]
        if random.random() < 0.4:
            words.insert(random.randint(0, len(words)), random.choice("uvwxyz123"))
        rows.append(Row(" ".join(words) or "u", row.input))
    return rows


@pytest.mark.parametrize("keeps_rules", [True, False])
def test_random_edits_to_rules_with_data(keeps_rules):
    for seed in range(SERIES if keeps_rules else SERIES // 3):
        source, random = RandomDataGrammar(seed), Random(seed)
        rules = grammar(source.text)
        author = Author(rules, _rows(source, rules, random), keeps_rules=keeps_rules)
        for _ in range(4):
            author.edit_and_compare(edited(author.rules, "uvwxyz", random))


@pytest.fixture(scope="module")
def drafted():
    rows = games(30)
    unusual = [Row(f"Well, {row.text.replace(' on ', ' for ')}", row.input) for row in rows[:10]]
    return grammar(draft_grammar(Corpus(tuple(rows), (), "games.csv", "input", "text")).text), [
        *rows[5:],
        *unusual,
    ]


def test_random_edits_to_a_draft(drafted):
    author, random = Author(*drafted), Random(0)
    for _ in range(SERIES // 2):
        author.edit_and_compare(edited(author.rules, ["for", "on", "well", "is"], random))
    author.edit_and_compare(drafted[0])


@pytest.mark.parametrize("raw", [False, True])
def test_random_edits_to_rules_with_arguments(raw):
    random = Random(1)
    rows = random.sample(load_corpus(folder("corpora") / "wind-synthetic.tsv").rows, 6)
    author = Author(load_grammar("wind"), [*rows, Row(rows[0].text, rows[1].input)], raw=raw)
    for _ in range(SERIES // 6):
        author.edit_and_compare(edited(author.rules, ["later", "by", "soon"], random))


SHOP = """\
input slots -> Text
say name, price, area
Text -> {name} Verb open Price . {rest: Detail}
Verb -> is | stays
Price -> for {price}
Price otherwise -> ""
Detail -> it is in {area} . | it lies in {area} .
Detail otherwise -> Other
Other -> the price is {price} .
"""
SHOPS = [
    Row("Elm is open for 3.", "name[Elm], price[3]"),
    Row("Oak stays open at 4.", "name[Oak], price[4]"),
    Row("Ash is open. it is in Kent.", "name[Ash], area[Kent]"),
    Row("Fir is open at last. it lies in Fife.", "name[Fir], area[Fife]"),
    Row("Yew is open. it sits in Avon.", "name[Yew], area[Avon]"),
]


@pytest.mark.parametrize(
    ("was", "now", "parsed"),
    [
        ("| stays", "| remains", ["Oak"]),
        ("for {price}", "for {price} | at {price}", ["Oak"]),
        ("it lies in", "it sits in", ["Fir", "Yew"]),
        ("| stays", "| stays [prefer]", []),
        ("Price -> for", "Price when price > 3 -> for", ["Elm"]),
        ("Other ->", "Other -> it is called {name} .\nOther ->", []),
        ("say name, price, area", "say name, area, price", ["Elm", "Oak", "Ash", "Fir", "Yew"]),
    ],
)
def test_an_edit_parses_only_the_rows_that_it_can_reach(monkeypatch, was, now, parsed):
    author, names, parse = Author(grammar(SHOP), SHOPS), [], Treebanker.parse

    def counting(treebanker, row, *, raw):
        names.append(row.text[:3])
        return parse(treebanker, row, raw=raw)

    monkeypatch.setattr(Treebanker, "parse", counting)
    author.edit(grammar(SHOP.replace(was, now)))
    assert names == parsed


@pytest.mark.parametrize(
    ("was", "now", "generated"),
    [
        ("Other -> the price", "Other -> its price", []),
        ("for {price}", "for {price} | for only {price}", []),
        ("for {price}", "at {price}", []),
        ("| stays", "| stays [prefer]", []),
        ("for {price}", "for {price} [never]", ["Elm", "Oak"]),
        ("Other ->", "Other -> it is called {name} .\nOther ->", []),
    ],
)
def test_an_edit_generates_only_the_texts_that_it_can_change(monkeypatch, was, now, generated):
    author, names, derive = Author(grammar(SHOP), SHOPS), [], Model.derive
    model = author.edit(grammar(SHOP.replace(was, now)))
    monkeypatch.setattr(
        Model, "derive", lambda own, row, *how: names.append(row.text[:3]) or derive(own, row, *how)
    )
    author.write(model)
    assert names == generated


def test_a_copy_of_an_optional_part_makes_it_optional_no_more():
    rows = [*SHOPS, Row("Elm is open. the price is 3.", "name[Elm], price[3]")]
    Author(grammar(SHOP), rows).edit_and_compare(grammar(SHOP + 'Price otherwise -> ""'))


def test_only_relations_whose_choices_changed_are_fitted_again(monkeypatch):
    author, fitted, optimise = Author(grammar(SHOP), SHOPS), [], fitting.optimise
    assert len(author.reusable.fits) == 3
    monkeypatch.setattr(fitting, "optimise", lambda *given: fitted.append(1) or optimise(*given))
    author.edit(grammar(SHOP.replace("| it lies", "| it stands in {area} . | it lies")))
    assert len(fitted) == 1 and len(author.reusable.fits) == 3
