"""A rater's page in headless Chromium, opened from a file."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from pcru_studio.evaluation.studies.study_file import load_study

DRIVER = shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(not DRIVER, reason="chromedriver is not installed")


@pytest.fixture
def browser(tmp_path):
    options = webdriver.ChromeOptions()
    # Chromium will not start as root with its sandbox, and CI machines run as root.
    for flag in "--headless=new", "--no-sandbox", "--disable-background-networking":
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(tmp_path)})
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        yield driver


def test_a_rater_reloads_half_way_finishes_and_saves(pcru, write, browser, tmp_path):
    lines = (
        f"Gusts({n}, n, n)\t<script>document.title={n}</script><b>x</b>\n" for n in range(30, 40)
    )
    files = "gusts", write("m.tsv", "input\ttext\n" + "".join(lines))
    sizes = "--systems", "human,greedy", "--inputs", "6", "--raters", "2"
    pcru("study", "new", *files, "-o", "s.pcrustudy", *sizes)
    prompts = load_study(Path("s.pcrustudy")).prompts(1)

    def part(name):
        return browser.find_element(By.ID, name)

    def rate(ratings, comment=""):
        for at, rating in enumerate(ratings, 1):
            path = f'//label[input[@name="criterion-{at}" and @value="{rating}"]]'
            browser.find_element(By.XPATH, path).click()
        part("comment").send_keys(comment)
        part("next").click()

    browser.get((tmp_path / "s-pages/rater-01.html").as_uri())
    part("start").click()
    for _ in range(3):
        assert "Practice" in part("place").text
        rate((4, 4))
    given = [((at + 1, 7 - at), "Zu kurz </script>" * (at == 1)) for at in range(6)]
    for at, answer in enumerate(given):
        if at == 3:
            browser.refresh()
        assert part("text").text == prompts[at].text
        rate(*answer)
    part("overall").send_keys("Done")
    part("save").click()
    [saved] = WebDriverWait(browser, 60).until(lambda _: list(tmp_path.glob("ratings-*.json")))

    assert not browser.title.isdigit()
    assert pcru("study", "import", "s.pcrustudy", str(saved)).status == 0
    rater = load_study(Path("s.pcrustudy")).rater(1)
    assert [(answer.ratings, answer.comment) for answer in rater.answers] == given
    assert rater.comment == "Done"
