"""The tables of data, and the phrases that lead to them, in headless Chromium and in a study."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

pytest.importorskip("selenium")

from selenium.webdriver import Keys

from pcru_studio import PcruError
from pcru_studio.evaluation.studies.rater_pages import rater_page
from pcru_studio.evaluation.studies.study_file import load_study
from tests.cli.test_rater_page import SAMPLES, Page
from tests.evaluation.reports.pages import MARKUP, parsed

RULES = 'input columns -> S\nS -> {town} is {far} km away , for {money(fare, "GBP", 0)} .\n'
TOWNS = "Ayr", "Ely", "Rye", "Diss"
ROWS = "town,far,fare,text\n" + "".join(
    f'{town},12,30,"{town} is 12 km away, for £30."\n' for town in TOWNS
)
STUDY = "-o", "s.pcrustudy", "--systems", "human,greedy", "--inputs", "2", "--raters", "2"


@pytest.fixture
def files(write):
    return write("trip.pcru", RULES), write("trip.csv", ROWS)


@pytest.fixture
def phone(browser, tmp_path):
    metrics = {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
    return Page(browser, tmp_path)


def shown(page, selector):
    return [each.text for each in page.browser.find_elements("css selector", selector) if each.text]


def tap(page, words):
    page.clock += 1
    phrases = page.browser.find_elements("css selector", "[data-cells]")
    page.tap(phrase := next(each for each in phrases if each.text == words), "touch")
    return phrase


@pytest.mark.parametrize("command", [["present"], ["report", "--no-scores"]])
def test_a_tap_or_a_key_lights_a_phrases_cell_and_states_it(pcru, files, phone, command):
    assert pcru(*command, *files, "-o", "p.html").status == 0
    phone.browser.get(Path("p.html").resolve().as_uri())
    assert phone.browser.execute_script("return document.documentElement.scrollWidth") == 360
    phrase = tap(phone, "12")
    assert shown(phone, "td.lit") == ["12"] and shown(phone, ".source") == ["“12” ← Far: 12 km."]
    line = phone.browser.find_element("css selector", ".source:not(:empty)")
    assert 0 <= line.rect["y"] - phrase.rect["y"] - phrase.rect["height"] < 60
    phone.type(Keys.TAB)
    assert shown(phone, "td.lit") == ["30"] and shown(phone, ".source") == ["“£30” ← Fare: £30."]
    phone.type(Keys.ESCAPE)
    assert not shown(phone, ".lit, .source")
    phone.type(Keys.ENTER)
    assert shown(phone, "td.lit") == ["30"]
    tap(phone, "£30")
    assert not shown(phone, ".lit, .source")


def test_a_rater_taps_a_phrase_and_enter_on_it_does_not_go_on(pcru, files, phone):
    pcru("study", "new", *files, *STUDY, "--show-input")
    phone.begin()
    assert shown(phone, "#facts th") == ["Town", "Far (km)", "Fare (£)"]
    phone.type("44")
    tap(phone, "12")
    assert shown(phone, "td.lit, .source") == ["12", "“12” ← Far: 12 km."]
    phone.type(Keys.ENTER, Keys.ENTER)
    assert phone.place == "Text 1 of 2" and shown(phone, ".source")
    phone["next"].click()
    assert phone.place == "Text 2 of 2" and not shown(phone, ".lit, .source")


def trials(study, rater):
    return json.loads(parsed(rater_page(study, rater)).select_one("#content").string)["trials"]


def test_the_same_words_are_marked_alike_whoever_wrote_them(pcru, files):
    pcru("study", "new", *files, *STUDY, "--show-input")
    study = load_study(Path("s.pcrustudy"))
    one, other = (sorted(trials(study, rater), key=str) for rater in (1, 2))
    assert one == other and one[0]["html"].count("data-cells") == 3


def test_a_study_without_tables_lists_its_facts_as_text():
    study = load_study(SAMPLES / "version-1.pcrustudy")
    study = replace(study, items=tuple(replace(each, facts=(MARKUP,)) for each in study.items))
    first = trials(study, 1)[0]
    assert parsed(first["data"]).li.text == MARKUP and "span" not in first["html"]


def test_tables_are_stored_only_if_shown_and_a_ragged_one_is_refused(pcru, files):
    pcru("study", "new", *files, *STUDY)
    path = Path("s.pcrustudy")
    assert "tables" not in path.read_text("utf-8")
    path.unlink()
    pcru("study", "new", *files, *STUDY, "--show-input")
    stored = json.loads(path.read_text("utf-8"))
    assert stored["version"] == 1 and "Far: 12 km" in stored["items"][0]["facts"][0]
    stored["practice"][0]["tables"][0]["fields"][0]["cells"] = []
    path.write_text(json.dumps(stored))
    with pytest.raises(PcruError, match="a cell for each record"):
        load_study(path)
