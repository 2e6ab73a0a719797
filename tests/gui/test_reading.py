"""What the window says of a file that could be misread."""

from decimal import Decimal

from PySide6.QtTest import QTest

from pcru_studio.cli import main
from pcru_studio.engine.records.numbers import cell_number
from pcru_studio.evaluation.presentation.input_form import (
    AnswerOption,
    FormCell,
    FormPart,
    InputForm,
    Question,
)
from pcru_studio.gui.expert.form import InputFormView
from pcru_studio.project.project_file import load_project
from pcru_studio.workspace.presentation import PresentationState
from tests.gui.driving import answering, pick, retype, titles

WEIGHTS = """\
input columns -> S(name, weight)
type Light = ..999.0
type Heavy = 1000.0..
S(Text, Light) -> {Text} is light
S(Text, Heavy) -> {Text} is heavy
S(Text, n) -> {Text} is here
"""


def open_corpus(studio, path, text):
    path.write_text(text, "utf-8")
    with answering(path):
        studio.command("open_corpus")


def greedy(studio):
    return studio.session.outputs.value.of("greedy").text


def test_an_open_decimal_mark_is_asked_for_and_kept(studio, tmp_path, project):
    studio.write(WEIGHTS)
    open_corpus(studio, tmp_path / "w.csv", "name;weight;text\nAnn;1,250;Ann is light\n")
    dialog = studio.dialog("ChooseColumnsDialog")
    assert "1,250 may be 1.25 or 1250" in dialog.columns.notes.message.text()
    pick(dialog.columns.decimal, "Comma, as in 1.250,5")
    studio.settle()
    assert not dialog.columns.notes.isVisible()
    studio.press(dialog.confirm)
    assert (greedy(studio), studio.session.coverage.value.statuses) == ("Ann is light", ["full"])
    studio.command("save")
    assert load_project(project).corpora[-1].mapping.decimal == "comma"


def test_a_field_that_the_corpus_lacks_is_named_until_the_grammar_is_mended(studio, tmp_path):
    studio.write(WEIGHTS)
    open_corpus(studio, tmp_path / "w.csv", "name,wieght,text\nAnn,5,Ann is light\n")
    notes = studio.tab("Sentences").notes
    assert notes.isVisible() and "Did you mean wieght?" in notes.message.text()
    warnings = studio.tab("Generation").warnings
    assert warnings.isVisible() and "The grammar reads weight" in warnings.message.text()
    studio.write(WEIGHTS.replace("weight", "wieght"))
    assert not warnings.isVisible() and not studio.tab("Sentences").notes.isVisible()


def test_a_misspelt_field_in_a_typed_input(studio):
    studio.write(WEIGHTS)
    panel = studio.tab("Generation")
    retype(panel.inputs.input, "name=Ann, wait=5, weigth=5")
    QTest.keyClick(panel.inputs.input, "\r")
    studio.settle()
    assert panel.warnings.message.text() == (
        "The grammar reads no field wait. The grammar reads no field weigth. Did you mean weight?"
    )


def test_columns_with_odd_names_reach_the_presentation(studio, tmp_path):
    studio.write("input columns -> S(data, goals, `goals %`)\nS(Text, Int, Int2) -> {Text} {Int}")
    table = "Data,Goals,Goals %,text\nMay,3,40,May 3\n"
    open_corpus(studio, tmp_path / "g.csv", table)
    presenting = studio.session.feature(PresentationState)
    presenting.change(open=True)
    studio.settle()
    [part] = presenting.slide.value.input_form.parts
    assert {q.name: part.value(q.name) for q in part.questions} == {
        "Data": "May",
        "Goals": "3",
        "Goals %": "40",
    }
    assert greedy(studio) == "May 3"


def test_a_table_with_no_texts_generates_and_fails_nowhere(studio, tmp_path):
    studio.write(WEIGHTS)
    open_corpus(studio, tmp_path / "w.csv", "name,weight\nAnn,5\n")
    studio.press(studio.dialog("ChooseColumnsDialog").confirm)
    assert titles(studio.tab("Sentences").sentences.table) == ["Row", "name", "weight"]
    assert not studio.tab("Generation").banner.isVisible() and greedy(studio) == "Ann is light"
    for page in "Coverage", "Suggestions", "Changes", "Training", "Scores":
        assert studio.tab(page).body.title.text() == "This corpus has no texts"
    presenting = studio.session.feature(PresentationState)
    presenting.change(open=True)
    studio.settle()
    assert "Ann is light" in [each.text for each in presenting.slide.value.texts]
    assert not any(result.error for result in studio.session.results)


def test_a_decimal_comma_follows_its_rows_everywhere(studio, tmp_path, project):
    studio.write(WEIGHTS.replace("is light", "is light at {Light}"))
    table = "name;weight;text\nAnn;1,250;Ann is light at 1,250\nBob;2.450,5;Bob is heavy\n"
    open_corpus(studio, tmp_path / "w.csv", table)
    panel = studio.tab("Generation")
    retype(panel.inputs.input, panel.inputs.input.text().replace("Ann", "Cy"))
    QTest.keyClick(panel.inputs.input, "\r")
    studio.settle()
    assert greedy(studio) == "Cy is light at 1,250"

    presenting = studio.session.feature(PresentationState)
    presenting.change(open=True)
    studio.settle()
    presenting.fill(presenting.slide.value.input_form.with_value(FormCell(0, "weight"), "1,499"))
    presenting.mark("Ann is light at 1,499", True)
    presenting.keep_example(True)
    studio.command("save")
    assert main(["test", str(project)]) == 0
    assert cell_number(presenting.examples[0].columns["weight"]).key == Decimal("1.499")

    with answering(tmp_path / "more.csv"):
        studio.command("add_approved")
    assert list(studio.session.corpus.value.others["weight"]) == ["1,250", "2.450,5", "1,499"]
    assert studio.session.coverage.value.statuses == ["full"] * 3


def test_the_form_never_completes_a_typed_value(qtbot):
    question = Question("price", "Price", (AnswerOption("$149.99", "$149.99"),))
    qtbot.addWidget(form := InputFormView())
    form.show_form(InputForm("columns", (FormPart((question,), {"price": ""}),)))
    form.show()
    QTest.keyClicks(box := form.boxes[FormCell(0, "price")], "$14")
    box.completer().popup().hide()
    assert form.input_form.parts[0].value("price") == "$14"


def test_a_field_that_the_corpus_lacks_is_a_problem_with_a_fix(studio, tmp_path):
    studio.write("input columns -> S\nS -> {name} weighs {number(wieght)}\n")
    open_corpus(studio, tmp_path / "w.csv", "name,weight,text\nAnn,5,Ann weighs 5\nBo,?,Bo\n")
    rules = studio.window.rules
    [problem] = rules.strip.table.problems
    assert [cursor.selectedText() for cursor, _ in rules.editor.marks.problems] == ["wieght"]
    rules.fix(problem.fixes[0])
    studio.settle()
    [problem] = rules.strip.table.problems
    assert problem.message.startswith('weight must be a number here, but it is "?" in 1 row.')
    studio.write("input columns -> S\nS -> {name} {\n")
    assert [problem.severity for problem in rules.strip.table.problems] == ["error"]
