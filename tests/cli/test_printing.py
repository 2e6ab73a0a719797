"""The report and the slides, printed on A4 by headless Chromium."""

import base64
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from pcru_studio.evaluation.studies.study import Answer, Criterion
from pcru_studio.evaluation.studies.study_file import load_study, save_study

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")


def printed(browser, name, height=11.69):
    """The text of each page."""
    browser.get(Path(name).absolute().as_uri())
    pdf = browser.execute_cdp_cmd("Page.printToPDF", {"paperWidth": 8.27, "paperHeight": height})
    Path("printed.pdf").write_bytes(base64.b64decode(pdf["data"]))
    subprocess.run(["pdftotext", "-layout", "printed.pdf"], check=True)
    return Path("printed.txt").read_text(encoding="utf-8").split("\f")


def test_tables_keep_their_columns_and_their_headings(pcru, browser):
    sizes = "--systems", "human,greedy,random,viterbi", "--inputs", "6", "--raters", "3"
    pcru("study", "new", "restaurant", "-o", "s.pcrustudy", *sizes)
    study = load_study(Path("s.pcrustudy"))
    criteria = tuple(Criterion(f"Appropriateness{n}", "Is it apt?") for n in range(8))
    answers = tuple(Answer(n, (n,) * 8, "x" * 30 * n + " lastword") for n in range(1, 7))
    raters = tuple(replace(rater, answers=answers) for rater in study.raters)
    save_study(replace(study, criteria=criteria, raters=raters), Path("s.pcrustudy"))
    pcru("report", "restaurant", "--study", "s.pcrustudy", "--no-scores", "-o", "r.html")

    belonging = {
        "Mean ratings, and scores": "NIST",
        "Correlation over systems": "p of r",
        "Comments": "lastword",
        "What was rated": "SHA-256 of the model",
        ": the mean rating": "±",
    }
    for height in 11.69, 10.5, 9.5, 8.5:  # so that the breaks fall in different places
        pages = printed(browser, "r.html", height)
        assert "".join(pages).count("lastword") == 18
        for heading, content in belonging.items():
            below = [page.rpartition(heading)[2] for page in pages if heading in page]
            assert below and all(content in each for each in below)
        [means] = [page for page in pages if "Mean ratings, and scores" in page]
        human = means.partition("Mean ratings, and scores")[2].partition("human")[2]
        assert len(human.splitlines()[0].split()) == 8 + 2


def test_every_slide_is_printed_and_hidden_names_are_not(pcru, browser):
    pcru("present", "sky.pcru", "sky.csv", "--hide", "-o", "slides.html")
    text = "".join(printed(browser, "slides.html"))
    assert text.count("Text A") == 6 and "6 of 6" in text
    assert "wording" not in text and "Reveal" not in text
