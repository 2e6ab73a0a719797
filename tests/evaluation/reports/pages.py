"""Reading the HTML pages as a browser would, and a study to put in them."""

import re

from bs4 import BeautifulSoup

from pcru_studio.evaluation.studies.study import (
    Answer,
    Criterion,
    RatedSystem,
    Rater,
    RatingTrial,
    Study,
    StudyItem,
)

MARKUP = """</title></script><mark id="x" class='y'>&amp;{{7*7}}"""


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def texts(page, selector):
    return [" ".join(each.get_text(" ").split()) for each in page.select(selector)]


def table(page, title):
    """The rows under a heading, the header first."""
    [found] = [each for each in page.select(".table") if each.h3.text == title]
    return [texts(row, "th, td") for row in found.select("tr")]


def data(part):
    """The rows of the input's tables."""
    return [texts(row, "th, td") for row in part.select(".data tr")]


def verdict(page):
    """The answer and then each finding, with its tone."""
    lines = page.select(".answer, .findings > li")
    return [(each["class"][-1], each.select_one("strong, p").text) for each in lines]


def outside_references(html):
    """Whatever would make a browser fetch another file."""
    page = parsed(html)
    code = "".join(each.string for each in page.select("style, script"))
    return page.select("[src], [href]:not([href^='#']), link") + re.findall(
        r"url\(|@import|https?:", code
    )


def study(ratings, digest="", name="greedy", words="Clarity"):
    """One rater, who gave the human texts and one system's these ratings, a pair for each input."""
    items = tuple(StudyItem(f"a[{n}]", (words, words), (words,)) for n in range(len(ratings) or 1))
    trials = tuple(RatingTrial(n, system) for n in range(len(items)) for system in (0, 1))
    given = [rating for pair in ratings for rating in pair]
    answers = tuple(Answer(n, (rating,), words) for n, rating in enumerate(given, 1))
    systems = RatedSystem("human"), RatedSystem(name, "pcru", "greedy", digest)
    criteria = (Criterion(words, words, words, words),)
    return Study("id", words, words, criteria, systems, items, (), (Rater(trials, answers),))
