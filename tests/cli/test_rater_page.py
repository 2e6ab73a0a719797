"""A rater's page in headless Chromium, opened from a file."""

import itertools
import json
import shutil
import time
from pathlib import Path

import pytest

pytest.importorskip("selenium")

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from pcru_studio.evaluation.studies.ratings_file import import_results
from pcru_studio.evaluation.studies.study_file import load_study

SAMPLES = Path(__file__).parent / "samples"


class Page:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder
        self.clock = time.time()  # events carry their own times, so the machine's load is no matter

    def __getitem__(self, name):
        return self.browser.find_element(By.ID, name)

    def open(self, state=None):
        """As in another browser, or in one that remembers this state."""
        self.browser.get((self.folder / "s-pages/rater-01.html").as_uri())
        script = "localStorage.setItem(key, arguments[0])"
        self.browser.execute_script(script, state or "null")
        self.browser.refresh()

    @property
    def state(self):
        return self.browser.execute_script("return localStorage.getItem(key)")

    @property
    def place(self):
        return self.browser.find_element(By.CSS_SELECTOR, "section:not([hidden]) :is(h1, h2)").text

    @property
    def ratings(self):
        checked = self.browser.find_elements(By.CSS_SELECTOR, "input:checked")
        return "".join(each.get_attribute("value") for each in checked)

    def type(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def rate(self, *answers):
        self.type(*(answer + Keys.ENTER for answer in answers))

    def begin(self, *answers):
        self.open()
        self["start"].click()
        self.rate("44", "44", "44", *answers)

    def back_to(self, place):
        while self.place != place:
            self["review" if self["review"].is_displayed() else "back"].click()

    def save(self, name):
        self["save" if self["save"].is_displayed() else "pause"].click()
        [saved] = WebDriverWait(self.browser, 60).until(
            lambda _: [each for each in self.folder.glob("ratings-*.json") if each.stat().st_size]
        )
        return saved.rename(self.folder / name)

    def load(self, path):
        self["file"].send_keys(str(path))
        WebDriverWait(self.browser, 60).until(lambda _: not self["file"].get_attribute("value"))

    def tap(self, element, pointer, times=1):
        script = """arguments[0].scrollIntoView({block: "nearest"});
            return arguments[0].getBoundingClientRect().toJSON()"""
        box = self.browser.execute_script(script, element)
        at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for count in range(1, times + 1):
            if pointer == "touch":
                kind = "Touch"
                events = [
                    {"type": "touchStart", "touchPoints": [at]},
                    {"type": "touchEnd", "touchPoints": []},
                ]
            else:
                kind, click = "Mouse", at | {"button": "left", "clickCount": count}
                events = [click | {"type": "mousePressed"}, click | {"type": "mouseReleased"}]
            for event in events:
                self.clock += 0.06
                timed = event | {"timestamp": self.clock}
                self.browser.execute_cdp_cmd(f"Input.dispatch{kind}Event", timed)


@pytest.fixture
def page(pcru, browser, tmp_path):
    sizes = "--systems", "human,greedy", "--inputs", "4", "--raters", "2"
    pcru("study", "new", "restaurant", "-o", "s.pcrustudy", "--show-input", *sizes)
    return Page(browser, tmp_path)


def imported(*files):
    """The rater after the files, which must be the same however they come."""
    study, found = load_study(Path("s.pcrustudy")), set()
    for order, replace in itertools.product(itertools.permutations(files), (False, True)):
        for calls in [order], [[each] for each in order]:
            updated = study
            for call in calls:
                updated, receipts = import_results(updated, call, replace=replace)
                assert not any(each.refused for each in receipts)
            found.add(updated.rater(1))
    [rater] = found
    return [f"{a.ratings[0]}{a.ratings[1]}{a.comment}" for a in rater.answers], rater.comment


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
    given = [((at + 1, 7 - at), "Zu kurz </script>" if at == 1 else "") for at in range(6)]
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


@pytest.mark.parametrize(
    ("pointer", "width", "height"),
    [("touch", 360, 640), ("touch", 740, 360), ("mouse", 390, 844), ("mouse", 1100, 900)],
)
def test_a_double_tap_changes_the_screen_once_and_rates_nothing(page, pointer, width, height):
    touch = pointer == "touch"
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    page.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})
    page.open()
    places = [f"Practice {n} of 3" for n in (1, 2, 3)] + [f"Text {n} of 4" for n in (1, 2, 3, 4)]

    def double_tap(name, place, ratings=None):
        page.clock += 1
        page.tap(page[name], pointer, times=2)
        assert page.place == place and ratings in (None, page.ratings)

    for place in places:
        double_tap("start" if place == places[0] else "next", place, "")
        for point in page.browser.find_elements(By.CSS_SELECTOR, 'input[value="4"]'):
            page.tap(point, pointer)  # with no pause
    double_tap("next", "Thank you")
    for place in reversed(places):
        double_tap("review" if place == places[-1] else "back", place, "44")
    double_tap("back", "Rating short texts")
    for place in places:
        double_tap("start" if place == places[0] else "next", place, "44")
    double_tap("next", "Thank you")
    assert not page["saved"].text


def test_keys_rate_each_scale_in_turn_but_not_from_a_comment(page):
    page.open()
    page.type("5")
    page["start"].click()
    assert "Keys 1 to 7" in page["keys"].text
    page.type("082", Keys.ENTER)
    assert (page.place, page.ratings) == ("Practice 1 of 3", "2")
    page.type("7")
    assert page.ratings == "27"
    page.type("3")
    page["comment"].send_keys("1 or 6", Keys.ENTER)
    assert (page.ratings, page["comment"].get_attribute("value")) == ("37", "1 or 6\n")
    page["next"].click()
    page.browser.find_element(By.CSS_SELECTOR, 'input[value="6"]').click()
    page.type("1")
    assert (page.place, page.ratings) == ("Practice 2 of 3", "61")


def test_changed_answers_and_cleared_comments_reach_the_study(page):
    page.begin("11")
    page["comment"].send_keys("odd")
    page["place"].click()
    page.rate("22")
    first = page.save("z.json")
    page.rate("33", "44")
    page["overall"].send_keys("Long")
    second = page.save("y.json")
    page["overall"].send_keys(Keys.BACKSPACE * 4)
    page.back_to("Text 2 of 4")
    page["comment"].send_keys(Keys.BACKSPACE * 3)
    page.back_to("Text 1 of 4")
    page.rate("77")
    last = page.save("a.json")
    assert imported(first, second) == (["11", "22odd", "33", "44"], "Long")
    assert imported(first, second, last) == (["77", "22", "33", "44"], "")

    page.load(second)
    assert "newer answers" in page["notice"].text
    assert page.save("again.json").read_text() == last.read_text()


def test_going_on_in_another_browser_keeps_the_changes_of_both(page):
    page.begin("11", "22")
    first = page.save("first.json")
    page.back_to("Text 1 of 4")
    page.rate("55")
    phone, state = page.save("phone.json"), page.state

    page.open()
    page.load(first)
    page.back_to("Text 2 of 4")
    page.rate("66", "33", "44")
    laptop = page.save("laptop.json")
    assert imported(first, phone, laptop) == (["55", "66", "33", "44"], "")

    page.open(state)
    page.load(laptop)
    assert imported(page.save("both.json")) == (["55", "66", "33", "44"], "")


def test_two_sittings_conflict_until_the_rater_chooses(pcru, page):
    page.begin("11", "22")
    one = page.save("one.json")
    page.begin("11", "23", "33")
    other = page.save("other.json")
    result = pcru("study", "import", "s.pcrustudy", str(one), str(other), "--json")
    assert [each["status"] for each in result.json["files"]] == ["conflicting", "partial"]

    page.load(one)
    assert "for text 2. They were kept" in page["notice"].text
    page["prefer"].click()
    assert imported(page.save("chosen.json")) == (["11", "22", "33"], "")
    assert pcru("study", "import", "s.pcrustudy", str(one), "chosen.json").status == 0


def test_answers_from_a_page_without_edits_can_be_changed(pcru, browser, tmp_path):
    shutil.copy(SAMPLES / "version-1.pcrustudy", "s.pcrustudy")
    pcru("study", "pages", "s.pcrustudy")
    page, old = Page(browser, tmp_path), SAMPLES / "version-1-ratings.json"
    answers = [
        {"ratings": each, "comment": ""} for each in ([4, 4], [4, 4], [4, 4], [1, 2], [3, 4])
    ]
    page.open(json.dumps({"step": 4, "answers": answers, "comment": ""}))
    assert (page.place, page.ratings) == ("Text 2 of 2", "34")
    page.rate("56")
    page.load(old)
    page["overall"].send_keys(Keys.CONTROL + "a" + Keys.NULL, "New")
    assert imported(old, page.save("new.json")) == (["12", "56"], "New")
