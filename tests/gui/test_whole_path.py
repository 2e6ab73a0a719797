import multiprocessing
import re

from PySide6.QtWidgets import QAbstractButton, QLabel

import pcru_studio
from pcru_studio.engine.model.modes import MODES
from pcru_studio.gui.widgets.controls import ElidedLabel
from pcru_studio.project.open_files import first_example
from tests.gui.driving import answering, retype, shown

VECTOR = "1 SSW 16 20 - - 0600 2 SSE - - - - NOTIME 3 VAR 04 08 - - 2400"


def test_real_forecasts_are_treebanked_trained_on_and_generated(studio, data, tmp_path):
    window = studio.window
    studio.choose(studio.menu("Open &Example"), "Wind")
    assert window.rules.name.text() == "wind.pcru"
    with answering(data / "wind" / "prodigy-meteo.tsv"):
        studio.command("open_corpus")

    corpus = studio.tab("Corpus")
    statuses = shown(corpus.sentences.table, "Coverage")
    assert len(statuses) == 366 and statuses.count("Fully covered") >= 0.88 * 366
    assert not corpus.synthetic.isVisible()
    studio.cell(corpus.sentences.table, statuses.index("Fully covered", 1), "Text")
    leaves = [node.label for node in corpus.derivations.tree.nodes if node.kind == "word"]
    assert "".join(leaves) == studio.session.row.text.replace(" ", "")

    training = studio.tab("Training")
    first = studio.session.model.value
    studio.press(training.options.run.start)
    assert studio.session.model.value is not first
    assert training.tiles["full"].figure.text().startswith(f"{statuses.count('Fully covered')} ")
    studio.press(training.options.save)
    studio.export(tmp_path / "real").reject()

    generation = studio.tab("Generation")
    assert generation.texts.lines["human"].name.text() == "human"
    retype(generation.inputs.input, VECTOR)
    retype(generation.inputs.seed, "7")
    studio.settle()
    model = pcru_studio.load_model(tmp_path / "real.pcrumodel")
    for mode in MODES:
        text = generation.texts.lines[mode].words.toPlainText()
        assert re.search(r"SSW.*16-20.*SSE.*VAR.*0?4-0?8", text)
        assert text == model.generate(VECTOR, mode=mode, seed=7)
    assert window.tabs.mark.text() == "✓ Up to date"


def test_the_wind_example_fills_every_panel_and_quitting_leaves_no_process(launch):
    studio = launch(first_example())
    window = studio.window
    studio.until(lambda: window.status.work.isVisible() and studio.session.coverage.progress[0])
    assert window.status.activity.text().startswith("Treebanking…")
    studio.press(window.status.cancel)
    assert window.corpus.banner.message.text() == "Treebanking was cancelled."
    studio.press(window.corpus.banner.button)

    assert window.windowTitle().startswith("wind (example)")
    assert window.corpus.synthetic.isVisible() and window.corpus.derivations.tree.nodes
    assert not window.inspector.body.empty
    assert shown(studio.tab("Training").probabilities.rules, "Probability")
    assert "(synthetic)" in window.training.options.corpus.currentText()
    chart = studio.tab("Generation").lengths.chart
    assert [bar.label for bar in chart.bars] == ["synthetic", *MODES]
    for panel in window.tabs.panels:
        studio.tab(panel.title)
        assert (window.width(), window.height()) == (1366, 720)
        parts = window.findChildren(QLabel) + window.findChildren(QAbstractButton)
        texts = [p for p in parts if p.isVisible() and p.text() and not isinstance(p, ElidedLabel)]
        assert [p.text() for p in texts if p.width() < p.minimumSizeHint().width()] == []

    workers = studio.worker_ids()
    assert len(workers) >= 2 and window.close()
    assert not set(workers) & {child.pid for child in multiprocessing.active_children()}
