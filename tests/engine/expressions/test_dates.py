import random
from datetime import datetime

import pytest

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expressions.dates import check_pattern, read_moment, write_date, write_time
from pcru_studio.engine.records.cells import Cell

DAY = "2026-09-30"
SPELLINGS = {
    DAY: "2026-09-30|20260930|2026/9/30|2026. 9. 30.|30.09.2026|30. 9. 2026|30/09/2026|9/30/2026"
    "|30/9/26|30-Sep-26|30SEP2026|30 September 2026|Sept. 30th, 2026|Wed, 30 Sep 2026"
    "|Wednesday the 30th of September 2026|Wed 30/09/2026|2026年9月30日"
    "|２０２６／９／３０|Sep 30, '26",
    "2026-04-03": "03.04.2026|Fri 03/04/2026|03/04/2026 (day first)|04/03/26 (month first)",
    "2026-03-03": "03/03/2026",
    "1965-12-31": "31/12/65",
    "2026-09": "2026-09|September 2026|Sep-2026|09/2026|2026年9月",
    "14:30:00": "14:30|2:30 pm|2:30PM|2.30 p.m.|14h30|14 h 30|14:30 Uhr|14時30分|14:30 CEST",
    "00:00:00": "12 am|0:00",
    "12:05:07.250000": "12:05:07.25 pm",
    f"{DAY}T14:30:00": "2026-09-30T14:30|2026-09-30 14:30:00|20260930T143000|9/30/2026 2:30 PM"
    "|30 September 2026 at 2:30 pm|30.09.2026, 14:30|2:30 pm on 30 Sep 2026",
    f"{DAY}T23:30:00+00:00": "2026-09-30T23:30:00Z|Wed, 30 Sep 2026 23:30:00 GMT",
    f"{DAY}T23:30:00-05:30": "2026-09-30T23:30-05:30|2026-09-30 23:30:00 -0530",
}


@pytest.mark.parametrize(("iso", "texts"), SPELLINGS.items())
def test_dates_as_people_write_them(iso, texts):
    for text in texts.split("|"):
        moment = read_moment(text, "en")
        assert moment and moment.iso == iso, text
        assert read_moment(iso, "de") == moment


def test_the_key_is_the_wall_clock():
    moment = read_moment("2026-09-30T23:30-05:00", "en")
    assert (moment.key, moment.has_date, moment.has_time) == (datetime(2026, 9, 30, 23, 30), 1, 1)
    assert not read_moment("14:30", "en").has_date
    assert not read_moment("2026-09", "en").has_day


@pytest.mark.parametrize(
    ("text", "language", "iso"),
    [
        ("1er août 2026 à 14h30", "fr", "2026-08-01T14:30:00"),
        ("Mittwoch, den 30. September 2026 um 14:30 Uhr", "de", f"{DAY}T14:30:00"),
        ("mar, 3 de mar de 2026", "es", "2026-03-03"),
        ("30 сентября 2026 г.", "ru", DAY),
        ("3 listopada 2026", "pl", "2026-11-03"),
        ("3. listopada 2026.", "hr", "2026-10-03"),
        ("3 Mar 2026", "fi", "2026-03-03"),
        ("3 October 2026", "de", "2026-10-03"),
    ],
)
def test_names_in_the_language_and_in_english(text, language, iso):
    assert read_moment(text, language).iso == iso


NO_DATES = (
    "|2011|12.5|2026.09|12345678|31/02/2026|13/13/2026|2026-13|25:00|14:61|13:00 pm|3-1|May|Sep-26"
    "|30 September|Monday 30 September 2026|30 Smarch 2026|1.2.3|2026-09 14:30|won 2026-09-30"
    "|0000-01-01|14:30+99|9.30.2026|1:2:3|10:00-11:00"
)


@pytest.mark.parametrize("text", NO_DATES.split("|"))
def test_other_texts_are_no_date(text):
    assert read_moment(text, "en") is None


def test_an_ambiguous_date_needs_an_order():
    with pytest.raises(InputError, match=r"2026-04-03 or 2026-03-04.*day_first\(x\)"):
        read_moment("03/04/2026", "en_GB")
    with pytest.raises(InputError, match="2030-09-26 or 2026-09-30"):
        read_moment("26/09/30", "ja")
    assert read_moment("03/04/2026 9:00", "en", "day").iso == "2026-04-03T09:00:00"
    assert read_moment("03.04.2026", "en", "month").iso == "2026-03-04"
    assert read_moment(Cell.dated("03/04/2026", "2026-03-04"), "en", "day").iso == "2026-03-04"


def test_any_text_is_read_or_refused_plainly():
    chance = random.Random(1)
    bits = [
        *"0123456789-/.:, Tz+h()²٣",
        "2026",
        "30",
        "12",
        "May",
        "pm",
        "Wed",
        "年",
        "月",
        "14:30",
    ]
    found = 0
    for _ in range(5000):
        text = "".join(chance.choices(bits, k=chance.randint(1, 7)))
        if moment := read_moment(text, chance.choice(["en", "de"]), "day"):
            found += 1
            assert read_moment(moment.iso, "en") == moment, text
    assert found


@pytest.mark.parametrize(
    ("write", "text", "pattern", "language", "want"),
    [
        (write_date, DAY, "", "en", "September 30, 2026"),
        (write_date, DAY, "long", "en_GB", "30 September 2026"),
        (write_date, DAY, "medium", "de", "30.09.2026"),
        (write_date, "2026-05-01", "long", "fr", "1er mai 2026"),
        (write_date, "2026-05-01", "d/M", "fr", "1/5"),
        (write_date, DAY, "EEEE d MMMM", "fr", "mercredi 30 septembre"),
        (write_date, DAY, "d 'de' MMMM ''yy", "es", "30 de septiembre '26"),
        (write_date, "2026-09", "long", "en", "September 2026"),
        (write_date, "2026-09", "long", "pl", "wrzesień 2026"),
        (write_date, "2026-09", "QQQ y", "en", "Q3 2026"),
        (write_date, f"{DAY}T23:30-05:00", "d MMM HH:mm XXX", "en", "30 Sep 23:30 -05:00"),
        (write_time, "14:30", "", "en", "2:30 PM"),
        (write_time, f"{DAY} 14:30:05", "medium", "de", "14:30:05"),
        (write_time, "14:30", "h 'o''clock'", "en", "2 o'clock"),
    ],
)
def test_writing(write, text, pattern, language, want):
    assert " ".join(write(read_moment(text, "en"), pattern, language).split()) == want


@pytest.mark.parametrize(
    ("write", "text", "pattern", "language", "message"),
    [
        (write_date, "14:30", "long", "en", "has no date"),
        (write_date, "2026-09", "EEEE", "en", "has no day"),
        (write_time, DAY, "short", "en", "has no time"),
        (write_time, "14:30", "long", "en", "has no offset"),
        (write_date, DAY, "long", "jbo", "names of months"),
    ],
)
def test_no_part_is_made_up(write, text, pattern, language, message):
    with pytest.raises(InputError, match=message):
        write(read_moment(text, "en"), pattern, language)


@pytest.mark.parametrize(
    ("pattern", "hint"),
    [
        ("%d %B", "no %"),
        ("d MMMM YYYY", "Write y"),
        ("DD/MM/y", "write d"),
        ("dd/mm/yyyy", "write M"),
        ("y-mm-dd HH:mm", "write M"),
        ("HH:MM", "write mm"),
        ("y-MM-dd HH:MM", "write mm"),
        ("dddd", "EEEE"),
        ("h:mm A", "write a"),
        ("d de MMMM", "single quotes"),
        ("EEEE at h", "single quotes"),
        ("h o'clock", "not closed"),
        ("Long", "short, medium"),
        ("--", "short, medium"),
    ],
)
def test_a_bad_pattern_has_a_hint(pattern, hint):
    with pytest.raises(InputError, match=hint):
        check_pattern(pattern)


def test_good_patterns_pass():
    for pattern in (
        "full",
        "Y-'W'ww",
        "D y",
        "y-MM-dd'T'HH:mm:ss",
        "mm:ss",
        "H'h'mm, d MMM",
        "y年M月",
    ):
        check_pattern(pattern)
