import csv
import json

import pytest
from PySide6.QtWidgets import QApplication

from pcru_studio import load_corpus, load_model
from pcru_studio.cli import main
from pcru_studio.engine.model.modes import MODES
from tests.gui.driving import answering, dialog, pick, retype, shown, turn
from tests.support.games import games
from tests.support.weather import BULLETIN, TABLE, VECTOR


def test_scores_are_the_commands_and_lead_to_the_worst_rows(studio, project, tmp_path, capsys):
    page = studio.tab("Scores")
    pick(page.options.method, "2-fold")
    studio.press(page.options.run.start)
    studio.until(lambda: page.tables and not page.scoring.running)
    table = page.tables.table
    main(["evaluate", str(project), str(project), "--folds", "2", "--processes", "1", "--json"])
    wanted = {each["name"]: each["bleu"] for each in json.loads(capsys.readouterr().out)["systems"]}
    found = [float(cell.split()[0]) for cell in shown(table, "BLEU-4")]
    assert dict(zip(shown(table, "System"), found, strict=True)) == pytest.approx(wanted, abs=6e-4)

    chart = page.tables.charts.chart
    studio.until(lambda: chart.view.visibleRegion().boundingRect() == chart.view.rect())

    studio.cell(table, 0, "BLEU-4")
    assert page.tables.worst.table.isVisible() and page.tables.worst.table.model().rowCount() == 6
    for view in range(page.tables.views.count()):
        pick(page.tables.views, page.tables.views.itemText(view))
        assert table.model().rowCount() >= (1 if "field" in page.tables.views.currentText() else 5)
    with answering(tmp_path / "scores.md"):
        studio.command("export_scores")
    assert "| greedy" in (tmp_path / "scores.md").read_text(encoding="utf-8")
    studio.append(" | soon")
    studio.settle()
    assert page.status().state == "stale"


def test_a_fields_figure_leads_to_the_texts_that_lack_it(studio, tmp_path):
    studio.write("input slots -> S\nS -> {name} is a game .")
    with (tmp_path / "games.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("input", "text"), *((r.input, r.text) for r in games())])
    with answering(tmp_path / "games.csv"):
        studio.command("open_corpus")
    page = studio.tab("Scores")
    pick(page.options.method, "2-fold")
    studio.press(page.options.run.start)
    studio.until(lambda: page.tables and not page.scoring.running)
    tables = page.tables
    pick(tables.views, "Missing values, by field")
    fields = shown(tables.table, "Field")
    studio.cell(tables.table, fields.index("has_linux"), "greedy")
    assert all("has_linux = " in each for each in shown(tables.worst.table, "Values"))
    assert tables.worst.table.model().rowCount() > 20
    studio.cell(tables.table, fields.index("name"), "greedy")
    assert tables.worst.table.model().rowCount() == 0


def test_a_model_for_each_style_and_where_they_differ(studio):
    studio.example("wind")
    studio.command("compare_styles")
    styles = studio.tab("Training").styles
    studio.press(styles.button)
    studio.until(lambda: styles.differences.model().rowCount())
    pick(styles.sides[0], "terse")
    pick(styles.sides[1], "nautical")
    studio.until(lambda: styles.examples[1].text().startswith("nautical writes"))
    assert "'LY" in styles.examples[1].text() and "'LY" not in styles.examples[0].text()
    assert "GustTrans" in shown(styles.differences, "Choice")

    panel = studio.tab("Generation")
    retype(panel.inputs.input, "1 SW 10 14 - - 0600")
    for name, text in ("nautical", "SW'LY 10-14"), ("terse", "SW 10-14"):
        pick(panel.inputs.model, name)
        studio.settle()
        assert panel.texts.lines["greedy"].words.toPlainText() == text


def test_other_systems_stand_beside_the_modes_and_a_row_is_aligned(studio):
    studio.example("restaurant")
    texts = studio.tab("Generation").texts
    studio.choose(texts.others, "Phrase-based, unstructured")
    line = texts.lines["pbsmt-unstructured"]
    studio.until(lambda: line.isVisible() and line.words.toPlainText().startswith("Quince Corner"))
    studio.until(lambda: not line.visibleRegion().isEmpty())
    studio.choose(texts.others, "Phrase-based, unstructured")
    studio.command("align")
    aligned = studio.dialog("AlignmentDialog")
    studio.until(aligned.view.accessibleDescription)
    assert "name = Quince Corner: Quince Corner" in aligned.view.accessibleDescription()
    aligned.reject()


def test_an_alignment_cannot_be_exported_before_it_is_drawn(studio):
    studio.example("football")
    studio.window.commands.actions["align"].trigger()
    aligned = dialog()
    assert not aligned.export.isEnabled()
    studio.until(aligned.export.isEnabled)
    assert not aligned.view.sceneRect().isEmpty()
    aligned.reject()


def test_weather_files_give_a_forecast_and_a_corpus(studio, tmp_path):
    (folder := tmp_path / "raw").mkdir()
    (folder / "a.tab").write_text(TABLE)
    (folder / "a.txt").write_text(BULLETIN)
    studio.example("wind")
    with answering(folder / "a.tab"):
        studio.command("weather_forecast")
    forecast = studio.dialog("ForecastDialog")
    vector = forecast.vector.text()
    assert vector.startswith("1 SSW 16 20 - - 0600")
    studio.press(forecast.confirm)
    assert studio.window.generation.inputs.input.text() == vector

    with answering(folder, tmp_path / "made.csv"):
        studio.command("weather_corpus")
    studio.until(lambda: studio.session.files.corpus.path.name == "made.csv")
    studio.settle()
    assert shown(studio.tab("Sentences").sentences.table, "Input") == [VECTOR]


def test_the_window_the_command_and_the_api_give_the_same_texts(studio, tmp_path, capsys):
    studio.example("wind")
    studio.command("export_generator")
    studio.export(path := tmp_path / "wind.pcrumodel").reject()
    inputs = [row.input for row in load_corpus("wind-synthetic").rows[:100]]
    (tmp_path / "inputs.txt").write_text("\n".join(inputs))
    options = "--corpus", str(tmp_path / "inputs.txt"), "--mode", "all", "--seed", "7", "--json"
    assert main(["generate", str(path), *options]) == 0
    command = [row["outputs"] for row in json.loads(capsys.readouterr().out)["rows"]]
    model = load_model(path)
    assert command == [{mode: model.generate(each, mode, 7) for mode in MODES} for each in inputs]

    panel = studio.tab("Generation")
    turn(panel.bar, "Steps")
    retype(panel.inputs.seed, "7")
    for at, wanted in enumerate(command, 1):
        retype(panel.inputs.row, str(at))
        studio.settle()
        QApplication.processEvents()
        assert {mode: panel.texts.lines[mode].words.toPlainText() for mode in MODES} == wanted
