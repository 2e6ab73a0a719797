import pytest

from pcru_studio.evaluation.blinding import blinding_rewrites


def alike(*rows):
    return [
        tuple(map(style, row)) for row, style in zip(rows, blinding_rewrites(rows), strict=True)
    ]


@pytest.mark.parametrize(
    ("one", "other", "both"),
    [
        ("ssw 16-20 easing", "SSW 16-20 EASING", "SSW 16-20 EASING"),
        ("ssw 16-20 easing", "SSW 16-20 easing", "ssw 16-20 easing"),
        ("Take 5 µg on the straße", "TAKE 5 µG ON THE STRASSE", "TAKE 5 µG ON THE STRASSE"),
        ("an iphone is on sale today", "AN iPHONE IS ON SALE TODAY", "AN IPHONE IS ON SALE TODAY"),
        ("see www.a.org/b now", "SEE www.a.org/b NOW", "SEE www.a.org/b NOW"),
        ("the mill is a pub .", "The Mill is a pub.", "the mill is a pub."),
        ("try The Mill. it is good.", "Try The Mill. It is good.", "Try The Mill. It is good."),
        ("Try The Mill. it is good.", "Try The Mill. It is good.", "Try The Mill. It is good."),
        ("It serves thai food.", "It serves Thai food.", "It serves Thai food."),
        ("It is near the Mill.", "It is near The Mill.", "It is near The Mill."),
        ("Wind ssw 10", "Wind SSW 10", "Wind SSW 10"),
        ("Expect Rain Later", "Expect rain later", "expect rain later"),
        ("it does n't , it 's dry !", "it doesn't, it's dry!", "it doesn't, it's dry!"),
        ("it doesn ' t", "it doesn't", "it doesn't"),
        ("cheap ( £ 20 , 5 % off )", "cheap (£20, 5% off)", "cheap (£20, 5% off)"),
        ("sw 16 - 20", "sw 16-20", "sw 16-20"),
        ("family - friendly", "family-friendly", "family-friendly"),
        ("3 . 5 at 10 : 30", "3.5 at 10:30", "3.5 at 10:30"),
        ('a " fine " and " dry " day', 'a "fine" and "dry" day', 'a "fine" and "dry" day'),
        ("sagte „ ja “ heute", "sagte „ja“ heute", "sagte „ja“ heute"),
        ("rain ,then sun", "rain, then sun", "rain, then sun"),
        ("l' eau", "l'eau", "l'eau"),
        ("今天 下雨 。", "今天下雨。", "今天下雨。"),
        ("rain.  then\nsun ", "rain. then sun", "rain. then sun"),
    ],
)
def test_the_same_words_come_out_the_same(one, other, both):
    assert alike((one, other)) == alike((other, one)) == [(both, both)]


@pytest.mark.parametrize(
    ("row", "wanted"),
    [
        (("squalls of 30", "GUSTS 30"), ("SQUALLS OF 30", "GUSTS 30")),
        (("wet , then dry", "rain"), ("wet, then dry", "rain")),
        (("sw 8 - 12", "sw 10-14"), ("sw 8-12", "sw 10-14")),
        (("a kid - friendly pub .", "a pub."), ("a kid-friendly pub.", "a pub.")),
        (("rain", "", "SUN"), ("RAIN", "", "SUN")),
    ],
)
def test_other_words_come_out_in_one_style(row, wanted):
    assert alike(row) == [wanted]


@pytest.mark.parametrize(
    "row",
    [
        ("The Mill is near the river.", "Near The Mill, e.g. by the BBC, it's £5."),
        ("The Mill is cheap - and good.", "The Mill is family-friendly."),
        ("iPhone sales rose by .5 to -3.", "Sales of the iPhone rose."),
        ("it is n't , so go .", "a kid - friendly pub ( cheap ) ."),
        ("Il pleut ! Sortez, vite.", "Quel temps ! Restez."),
        ("SSW 10", "SSW 10 RISING"),
        ("Dear Ann,\nHello.", "Dear Ann,\nGood day."),
        ("Visit The Mill", "The Mill is a pub"),
        ("30", "Gusts of 30"),
        ("only , ONE source", ""),
    ],
)
def test_sources_that_write_alike_are_left_alone(row):
    assert alike(row) == [row]


def test_a_habit_counts_in_rows_where_it_does_not_show():
    rows = [("ssw 10 later", "SSW 10 later"), ("southerly 5 .", "Soon S 5"), ("calm", "Calm.")]
    assert alike(*rows) == [("ssw 10 later",) * 2, ("southerly 5.", "soon s 5"), ("calm", "calm.")]


def test_one_exception_does_not_hide_a_habit():
    rows = [("rain later", "RAIN LATER")] * 5 + [("rain in Leeds", "RAIN IN Leeds")]
    assert alike(*rows) == [("RAIN LATER",) * 2] * 5 + [("RAIN IN LEEDS",) * 2]


def test_a_stray_text_changes_only_its_own_row():
    usual = [("Try The Mill.", "The Mill is good.")] * 20
    strays = [("TRY THE MILL.", "Visit The Mill."), ("go to the mill .", "Visit The Mill.")]
    assert alike(*usual, *strays) == [
        *usual,
        ("TRY THE MILL.", "VISIT THE MILL."),
        ("Go to The Mill.", "Visit The Mill."),
    ]
