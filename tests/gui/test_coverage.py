import csv

from PySide6.QtTest import QTest

from tests.gui.driving import GRAMMAR, answering, dialog, pick, shown, turn

ROWS = """\
input,text,author
Gust(30),gusts 30 at times,ann
Gust(31),gusting 31 at times,ann
Gust(32),gusts 32 in showers,ann
Gust(33),gusts 33 in shwoers,bob
Gust(34),gusts 43,bob
"""


def open_rows(studio, tmp_path):
    (tmp_path / "rows.csv").write_text(ROWS)
    with answering(tmp_path / "rows.csv"):
        studio.command("open_corpus")


def page(studio, title):
    found = studio.tab(title)
    studio.settle()
    return found


def test_coverage_by_column_cause_and_phrase(studio, tmp_path):
    open_rows(studio, tmp_path)
    coverage, sentences = page(studio, "Coverage"), studio.window.corpus.sentences.table
    pick(coverage.by, "author")
    assert [(bar.label, bar.figure) for bar in coverage.shares.bars] == [
        ("ann", "33% of 3"),
        ("bob", "0% of 2"),
    ]
    assert "Verb -> gusts to" in shown(coverage.unused, "Rule")
    turn(coverage.bar, "Causes")
    assert shown(coverage.causes, "Rows") == ["3", "1"]
    studio.cell(coverage.causes, 1, "Rows")
    assert shown(sentences, "Text") == ["gusts 43"]
    QTest.keyClicks(page(studio, "Coverage").phrase, "* at")
    studio.until(lambda: shown(coverage.lines, "Phrase") == ["30 at", "31 at"])
    coverage.phrase.clear()


def test_a_partly_covered_row_says_where_it_stops_and_what_was_expected(studio, tmp_path):
    open_rows(studio, tmp_path)
    studio.cell(studio.window.corpus.sentences.table, 3, "Text")
    facts = studio.window.inspector.facts.text
    assert "stops at “shwoers”, where it expects “showers”. No rule has “shwoers”" in facts


def test_a_row_that_is_blamed_names_the_data_that_gives_its_text(studio, tmp_path):
    studio.write("input slots -> S\nS -> {name} has {goals} goals")
    (tmp_path / "rows.csv").write_text('input,text\n"name[Ann], goals[2]",Ann has 3 goals\n')
    with answering(tmp_path / "rows.csv"):
        studio.command("open_corpus")
    studio.cell(studio.tab("Sentences").sentences.table, 0, "Text")
    assert studio.window.inspector.facts.text.endswith("The whole text derives with goals = 3.")


def test_a_suggestion_is_applied_compared_and_undone(studio, tmp_path):
    open_rows(studio, tmp_path)
    suggestions, editor = page(studio, "Suggestions"), studio.window.rules.editor
    assert shown(suggestions.table, "Suggestion") == [
        "at times",
        "Probably a typing mistake: “shwoers” for “showers”",
    ]
    assert shown(suggestions.texts, "Row") == ["1", "2"]
    assert all("at times" in text for text in shown(suggestions.outputs.table, "It could become"))
    assert "of the probability where it applies" in suggestions.caution.text()
    studio.press(suggestions.apply)
    assert editor.text == GRAMMAR.replace("later later", "later later | at times")
    changes = page(studio, "Changes")
    assert changes.kind == "Rows gained" and shown(changes.table, "Row") == ["1", "2"]
    studio.press(changes.snapshot)
    assert changes.body.empty
    studio.press(page(studio, "Suggestions").undo)
    assert editor.text == GRAMMAR
    assert page(studio, "Changes").kind == "Rows lost"


def test_derivations_are_ordered_and_narrowed(studio):
    view = studio.window.corpus.derivations
    studio.cell(studio.window.corpus.sentences.table, 2, "Text")
    studio.press(view.filter_view.likeliest)
    assert [node.label for node in view.tree.nodes].count("Where") == 1
    studio.press(view.filter_view.opened)
    table = view.filter_view.table
    studio.cell(table, shown(table, "Rule").index("Where -> later later"), "Drop")
    assert [node.label for node in view.tree.nodes].count("Where") == 2
    assert view.total.text() == "of 1"
    studio.press(view.filter_view.undo)
    studio.press(view.filter_view.opened)
    assert view.total.text() == "of 2"


def test_selected_words_become_a_rule(studio, tmp_path):
    open_rows(studio, tmp_path)
    view = studio.window.corpus.derivations
    view.words.setTextCursor(view.words.cursor_over((9, 17)))
    studio.press(view.make_rule)
    box = dialog()
    assert box.right.text() == "at times"
    pick(box.left, "Where")
    studio.press(box.confirm)
    assert shown(studio.window.corpus.sentences.table, "Coverage")[:3] == ["Fully covered"] * 3


def test_exported_rows_are_never_formulas(studio, tmp_path):
    with answering(tmp_path / "out.csv"):
        studio.window.corpus.sentences.table.export()
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["Text"] for row in csv.DictReader(file)][-1] == "'=1+1"
