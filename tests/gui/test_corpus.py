from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pcru_studio.engine import bundled
from tests.gui.driving import answering, click, dismiss, pick, retype, shown


def labels(tree, kind):
    return [node.label for node in tree.nodes if node.kind == kind]


def test_rows_show_their_coverage_and_can_be_narrowed(studio):
    sentences = studio.window.corpus.sentences
    assert shown(sentences.table, "Coverage") == ["Fully covered"] * 4 + [
        "Partly covered",
        "Not covered",
    ]
    assert shown(sentences.table, "Derivations") == ["1", "1", "2", "1", "0", "0"]
    studio.press(sentences.statuses["full"])
    QTest.keyClicks(sentences.search, "BOB")
    studio.until(lambda: sentences.count.text() == "1 of 6 rows")
    assert shown(sentences.table, "Text") == ["gusting 36"]
    QTest.keyClicks(sentences.search, "x")
    studio.until(lambda: sentences.body.empty)
    studio.press(sentences.body.button)
    assert sentences.count.text() == "6 rows"


def test_derivations_are_paged(studio):
    corpus = studio.window.corpus
    studio.cell(corpus.sentences.table, 2, "Text")
    view = corpus.derivations
    assert view.total.text() == "of 2" and not view.earlier.isEnabled()
    wheres = [labels(view.tree, "symbol").count("Where")]
    studio.press(view.later)
    wheres.append(labels(view.tree, "symbol").count("Where"))
    assert sorted(wheres) == [1, 2] and not view.later.isEnabled()
    retype(view.rank, "0")
    studio.settle()
    assert view.rank.text() == "1" and labels(view.tree, "symbol").count("Where") == wheres[0]


def test_a_node_leads_to_its_rule_and_its_words(studio):
    window, view = studio.window, studio.window.corpus.derivations
    studio.cell(window.corpus.sentences.table, 1, "Text")
    box = next(box for box in view.tree.boxes if box.drawn.label == "Where")
    click(view.tree.viewport(), view.tree.mapFromScene(box.sceneBoundingRect().center()))
    assert view.words.text[slice(*view.words.lit)] == "in showers"
    assert window.rules.editor.place[0] == 6
    assert window.inspector.code.text == "Where -> in showers"
    QTest.keyClick(view.tree, Qt.Key.Key_Up)
    assert window.inspector.code.text == "Tail -> Where"
    studio.word(view.words, "gusts")
    assert view.tree.nodes[view.tree.selected].label == "Verb"


def test_uncovered_words_are_marked_and_markup_stays_text(studio):
    window, view = studio.window, studio.window.corpus.derivations
    studio.cell(window.corpus.sentences.table, 4, "Text")
    assert view.words.toPlainText() == "gusts to 38 <b>sadly</b>"
    marks = [(view.words.text[slice(*stretch)], look) for stretch, look in view.words.marks]
    assert marks == [("gusts to 38", "covered"), ("<b>sadly</b>", "uncovered"), ("<", "stop")]
    assert "sadly" in labels(view.tree, "uncovered") and "“sadly”" in window.inspector.facts.text
    hint = window.corpus.sentences.table.model().index(4, 3).data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;b&gt;sadly" in hint
    studio.cell(window.corpus.sentences.table, 5, "Text")
    assert view.body.title.text() == "No derivation"


def test_raw_text_ignores_the_inputs(studio, tmp_path):
    (tmp_path / "wrong.csv").write_text("input,text\nGust(1),gusts 2\n")
    with answering(tmp_path / "wrong.csv"):
        studio.command("open_corpus")
    sentences = studio.window.corpus.sentences
    assert shown(sentences.table, "Coverage") == ["Partly covered"]
    studio.press(sentences.raw)
    assert shown(sentences.table, "Coverage") == ["Fully covered"]


def test_unknown_columns_are_asked_about(studio, tmp_path):
    (tmp_path / "odd.csv").write_text("Reading,Wording\nGust(9),gusts 9\n")
    with answering(tmp_path / "odd.csv"):
        studio.command("open_corpus")
    dialog = studio.dialog("ChooseColumnsDialog")
    assert shown(dialog.columns.table, "Wording") == ["gusts 9"]
    pick(dialog.columns.text, "Wording")
    pick(dialog.columns.input, "Wording")
    assert not dialog.confirm.isEnabled()
    pick(dialog.columns.input, "Reading")
    studio.press(dialog.columns.synthetic)
    studio.press(dialog.confirm)
    corpus = studio.window.corpus
    assert (
        shown(corpus.sentences.table, "Coverage") == ["Fully covered"]
        and corpus.synthetic.isVisible()
    )


def test_a_bad_file_leaves_the_open_corpus_alone(studio, tmp_path):
    (tmp_path / "empty.csv").write_text("")
    with answering(tmp_path / "empty.csv"):
        studio.command("open_corpus")
    assert "empty.csv" in dismiss()
    assert studio.window.corpus.name.text() == "gust.tsv" and not studio.window.isWindowModified()


def test_a_corpus_that_has_gone_is_explained_and_can_be_removed(studio, tmp_path):
    (tmp_path / "gust.tsv").unlink()
    studio.command("reload_corpus")
    body = studio.window.corpus.body
    assert body.empty and "gust.tsv: cannot be read" in body.message.text()
    studio.command("remove_corpus")
    assert (body.title.text(), body.button.text()) == ("No corpus yet", "Open a corpus…")


def test_a_bundled_corpus_opened_directly_is_labelled_synthetic(studio):
    with answering(bundled.folder("corpora") / "gusts-synthetic.tsv"):
        studio.command("open_corpus")
    assert studio.window.corpus.synthetic.isVisible()
    assert "(synthetic)" in studio.window.status.summary.text()
