from PySide6.QtCore import QUrl
from PySide6.QtTest import QTest

from pcru_studio.gui.manual import pages
from pcru_studio.gui.manual.browser import Browser
from tests.gui.driving import answering, click, dismiss
from tests.support.trains import TRAINS


def opened(studio, command):
    studio.command(command)
    [browser] = studio.window.findChildren(Browser)
    assert browser.isVisible()
    return browser


def test_about_gives_the_version(studio):
    studio.command("about")
    assert "pCRU Studio 0." in dismiss()


def test_the_contents_list_every_page_and_open_it(studio):
    assert sorted(pages.PAGES) == sorted(p.stem for p in pages.page("api").parent.glob("*.md"))
    browser = opened(studio, "manual")
    contents = browser.contents
    for item in map(contents.item, range(contents.count())):
        contents.scrollToItem(item)
        click(contents.viewport(), contents.visualItemRect(item).center())
        assert browser.page.toPlainText().startswith(item.text())
    browser.close()


def test_a_link_leads_to_its_heading(studio):
    browser = opened(studio, "language")
    assert "Int except 1" in browser.page.toPlainText()
    browser.page.anchorClicked.emit(QUrl("files.md#readers"))
    assert browser.contents.currentItem().text() == pages.title("files")
    assert browser.page.textCursor().block().text() == "Readers"
    assert browser.page.verticalScrollBar().value() > 0
    assert browser.page.viewport().rect().contains(browser.page.cursorRect())
    browser.close()


def test_a_link_saves_a_file_that_the_page_shows(studio, tmp_path):
    browser = opened(studio, "tutorial")
    assert browser.page.find("Save as trains.csv")
    with answering(tmp_path / "trains.csv"):
        browser.page.anchorClicked.emit(QUrl(browser.page.textCursor().charFormat().anchorHref()))
    assert (tmp_path / "trains.csv").read_text("utf-8") == TRAINS
    browser.close()


def test_searching_narrows_the_contents_and_marks_the_words(studio):
    browser = opened(studio, "language")
    QTest.keyClicks(browser.search, "GOOD-turing")
    assert browser.page.textCursor().selectedText() == "Good-Turing"
    assert browser.contents.item(pages.PAGES.index("language")).isHidden()
    QTest.keyClicks(browser.search, "xyz")
    assert not browser.page.isVisible()
    assert opened(studio, "language").page.isVisible()
    browser.close()
