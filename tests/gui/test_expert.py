import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from pcru_studio import load_corpus
from pcru_studio.evaluation.studies.study_file import load_study
from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.expectations import Expectations
from pcru_studio.workspace.studies import StudiesState
from tests.gui.driving import GRAMMAR, LEFT, NO_KEYS, answering, dismiss, pick, retype, shown


@pytest.fixture
def present(studio):
    opened = []

    def present():
        studio.command("present")
        [view] = [
            w
            for w in QApplication.topLevelWidgets()
            if w.objectName() == "presentation" and w.isVisible()
        ]
        # Qt shows a new card on a later turn of its loop.
        studio.until(lambda: view.cards and all(card.isVisible() for card in view.cards))
        opened.append(view)
        return view

    yield present
    for view in opened:
        view.close()


def texts(view):
    return [card.words.toPlainText() for card in view.cards]


def box(view, name):
    return next(b for b in view.form.boxes.values() if b.accessibleName().startswith(name))


def test_the_texts_follow_the_form_and_a_phrase_shows_its_data(studio, present):
    studio.example("restaurant")
    view = present()
    pick(box(view, "Cuisine"), "Thai")
    studio.until(lambda: all("Thai" in text for text in texts(view)))
    studio.word(view.cards[0].words, "Thai")
    assert "Cuisine: Thai" in view.behind.text()
    studio.press(view.keep)
    assert studio.session.files.extra["example"]


def test_stepping_and_hiding(studio, present):
    view = present()
    for _ in range(4):
        studio.press(view.later)
    assert "gusts to 38 <b>sadly</b>" in texts(view) and view.place.text() == "5 of 6"
    before = sorted(texts(view))
    studio.press(view.hide_names)
    assert sorted(texts(view)) == before
    assert [card.title.text()[-1] for card in view.cards] == ["A", "B", "C"]
    for window in view, studio.window:
        formats = {
            label.textFormat() for label in window.findChildren(QLabel) if "<b>" in label.text()
        }
        assert formats <= {Qt.TextFormat.PlainText}


def test_what_the_expert_says_reaches_the_author(studio, present, tmp_path):
    view = present()
    studio.press(view.cards[0].wrong)
    retype(view.better, "squalls of 30")
    studio.settle()
    said = {(each.input, each.text, each.must) for each in studio.session.feature(Expectations).all}
    assert said == {("Gust(30)", "gusts 30", False), ("Gust(30)", "squalls of 30", True)}
    view.close()
    with answering(tmp_path / "more.csv"):
        studio.command("add_approved")
    rows = load_corpus(tmp_path / "more.csv").rows
    assert len(rows) == 7 and (rows[-1].input, rows[-1].text) == ("Gust(30)", "squalls of 30")


def test_a_study_is_made_rated_here_imported_and_reported(studio, tmp_path):
    studio.example("restaurant")
    studio.command("new_study")
    design = studio.dialog("NewStudyDialog")
    for spinner, number in (design.inputs, "6"), (design.raters, "2"):
        spinner.selectAll()
        QTest.keyClicks(spinner, number)
    with answering(path := tmp_path / "s.pcrustudy"):
        studio.press(design.confirm)
    studio.dialog("QMessageBox")
    assert "ready" in dismiss()
    assert len(list((tmp_path / "s-pages").iterdir())) == 2

    page = studio.tab("Studies")
    for rater in "12":
        studio.choose(page.raters, f"As Rater {rater}")
        rating_dialog = studio.dialog("RatingDialog")
        for rating in [4, 4, 4, 1, 2, 3, 4, 5, 6]:
            assert not rating_dialog.confirm.isEnabled()
            for scale in rating_dialog.scales:
                studio.press(scale.button(rating + (rater == "2")))
            studio.press(rating_dialog.confirm)
    assert [a.ratings for a in load_study(path).rater(1).answers] == [(n, n) for n in range(1, 7)]
    studio.until(page.means.isVisible)
    assert {"human", "greedy"} < set(shown(page.table, "System"))

    (tmp_path / "odd.json").write_text("{}")
    with answering(tmp_path / "odd.json"):
        studio.command("import_ratings")
    studio.dialog("QMessageBox")
    assert "0 of 1" in dismiss()

    with answering(report := tmp_path / "report.html"):
        studio.command("report")
    html = report.read_text(encoding="utf-8")
    assert all(
        part in html for part in ("Clarity", "BLEU-4", "Coverage", "viterbi", 'class="bars"')
    )


def test_hidden_texts_share_their_case_and_a_verdict_is_on_the_real_text(studio, present):
    studio.write("output upper_case\n" + GRAMMAR)
    view = present()
    studio.press(view.hide_names)
    assert all(map(str.isupper, texts(view)))
    [human] = [card for card in view.cards if card.slide_text.name == "human"]
    studio.until(human.right.isVisible)
    studio.press(human.right)
    assert human.right.isChecked()
    assert [each.text for each in studio.session.feature(Expectations).all] == ["gusts 30"]
    studio.press(view.hide_names)
    assert "gusts 30" in texts(view)


@pytest.fixture
def rating_dialog(studio, tmp_path):
    sample = Path(__file__).parents[1] / "cli/samples/version-1.pcrustudy"
    studio.session.feature(StudiesState).choose(Path(shutil.copy(sample, tmp_path / "s.pcrustudy")))
    page = studio.tab("Studies")
    studio.until(page.rate.isEnabled)
    studio.choose(page.raters, "As Rater 2")
    dialog = studio.dialog("RatingDialog")
    dialog.activateWindow()
    studio.until(dialog.isActiveWindow)
    yield dialog
    if QApplication.activeModalWidget():
        dialog.reject()


def test_keys_rate_here_but_not_from_the_comment(studio, rating_dialog, tmp_path):
    def press(keys):
        for key in keys:
            QTest.keyClick(rating_dialog.windowHandle(), Qt.Key.Key_Return if key == "\n" else key)

    press("44")
    studio.press(rating_dialog.confirm)
    press("44\n" * 2 + "082\n")
    assert rating_dialog.heading.text() == "Text 1 of 2"
    press("73\n")
    studio.press(rating_dialog.scales[0].button(6))
    press("1")
    studio.press(rating_dialog.comment)
    press("25\n")
    answers = load_study(tmp_path / "s.pcrustudy").rater(2).answers
    assert [(each.ratings, each.comment) for each in answers] == [((3, 7), ""), ((6, 1), "25")]


def test_a_double_click_on_next_does_not_rate_the_next_text(studio, rating_dialog):
    for scale in rating_dialog.scales:
        studio.press(scale.button(4))
    QApplication.processEvents()
    point, place = (
        rating_dialog.scales[1].button(7),
        rating_dialog.confirm.mapTo(rating_dialog, QPoint(10, 10)),
    )

    def bring_the_scale_under_the_pointer():
        QApplication.processEvents()
        point.parentWidget().layout().removeWidget(point)
        point.setParent(rating_dialog)
        point.move(place - QPoint(10, 10))
        point.show()

    rating_dialog.confirm.clicked.connect(bring_the_scale_under_the_pointer)
    QTest.mouseDClick(rating_dialog.windowHandle(), LEFT, NO_KEYS, place)
    assert rating_dialog.childAt(place) is point
    assert rating_dialog.heading.text() == "Practice 2 of 3" and not point.isChecked()
    studio.press(point)
    assert point.isChecked()


@pytest.mark.parametrize(("keys", "kept"), [("25", [(2, 5)]), ("2", [])])
def test_stopping_keeps_an_answer_that_is_whole(rating_dialog, tmp_path, keys, kept):
    for key in "44\n" * 3 + keys:
        QTest.keyClick(rating_dialog.windowHandle(), Qt.Key.Key_Return if key == "\n" else key)
    QTest.keyClick(rating_dialog.windowHandle(), Qt.Key.Key_Escape)
    answers = load_study(tmp_path / "s.pcrustudy").rater(2).answers
    assert [each.ratings for each in answers] == kept


def test_a_key_that_a_table_lacks_is_marked_in_the_form(studio, present, tmp_path):
    (tmp_path / "t.csv").write_text("key,noun\njam,preserves\n")
    (tmp_path / "c.tsv").write_text("input\ttext\nname[Ash], stalls[jam]\tAsh preserves\n")
    rules = 'input slots -> S\ntable t = "t.csv"\nlet kinds = split(stalls, ",")\n'
    (tmp_path / "g.pcru").write_text(rules + "S -> {name} {list kinds: K}\nK -> {t[item].noun}\n")
    studio.session.open(ProjectFiles.open(tmp_path / "g.pcru"))
    studio.session.use_corpus(CorpusEntry(tmp_path / "c.tsv"))
    studio.settle()
    view = present()
    retype(box(view, "Stalls").lineEdit(), "jam, hats")
    studio.until(lambda: "no text" in texts(view)[0])
    assert texts(view)[0].endswith("Look at Stalls.")
    assert [box(view, name).property("lit") for name in ("Name", "Stalls")] == ["", "yes"]
