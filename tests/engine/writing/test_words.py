import pytest

from tests.support.grammars import texts


@pytest.mark.parametrize(
    ("right", "expected"),
    [
        ("16 - 20", "16-20"),
        ("backing / easing", "backing/easing"),
        ('rain , then sun "(" 2.5 mm ")" .', "rain, then sun (2.5 mm)."),
        ("at -3", "at -3"),
        ("from -5 to -3", "from -5 to -3"),
        ('home " - " away', "home - away"),
        ('a "" b', "a b"),
        ("it 's 5 %", "it's 5%"),
        ('"S" \' "LY"', "S'LY"),
        ('she said "\\"" hi "\\"" twice', 'she said "hi" twice'),
        ("£ 20 at 12 : 30 : now", "£20 at 12:30: now"),
        ("北 风 5 级 。", "北风5级。"),
        ('one "\\n" two', "one\ntwo"),
        ('"{{x}" "a  b"', "{x} a  b"),
        ("€ 5 or 5 € each , 5 $ each , ₹ 9", "€5 or 5 € each, 5 $ each, ₹9"),
        ("3 ‰ at 20 ℃ for 5 ¢", "3‰ at 20℃ for 5¢"),
        ("¿ qué ? ¡ ya !", "¿qué? ¡ya!"),
        ("बारिश होगी । फिर धूप ।", "बारिश होगी। फिर धूप।"),
        ("مطر ؛ شمس", "مطر؛ شمس"),
        ("他 说 「 ok 」 ， コーヒー 2 杯", "他说「ok」，コーヒー2杯"),
        ("sagte » ja « und ‚ nein ‘ dazu", "sagte »ja« und ‚nein‘ dazu"),
        ("dijo « sí » y “ no ” hoy", "dijo «sí» y “no” hoy"),
        ("sade ” ja ” idag", "sade ”ja” idag"),
        ("he said “ she said ‘ no ’ today ” .", "he said “she said ‘no’ today”."),
        ("she says ' yes ' to it", "she says 'yes' to it"),
        ("the pupils ’ books and the teachers ’ pens", "the pupils’ books and the teachers’ pens"),
        ("' the pupils ' books ' it read", "'the pupils' books' it read"),
        ("' it ' s fine ' it read", "'it's fine' it read"),
        ("l ' hôtel et l ' eau", "l'hôtel et l'eau"),
        ("in the '90s", "in the '90s"),
        ('a 15 "\\"" screen', 'a 15" screen'),
        ('"15\\"" by "\\"" x "\\"" here', '15" by "x" here'),
        ("in € or $ today", "in € or $ today"),
        ("pre- and post- war", "pre- and post-war"),
        ('"Acme" ® at 27 ° "F" , − 4 or 5 − 4', "Acme® at 27°F, −4 or 5 − 4"),
        ('55 "\\"" or 65 "\\"" wide', '55" or 65" wide'),
        ('in 2024 "\\"" 5 "\\"" won', 'in 2024 "5" won'),
        ("get ’em", "get ’em"),
        ("a -- b – c", "a -- b – c"),
        ('un "\\b" do "\\bs" "re\\b" do', "undos redo"),
        ("x , , y , ; z : .", "x, y; z."),
        ('"(" x , ")" , y , ?', "(x), y?"),
        ("apples , etc. , . next", "apples, etc. next"),
        ("wait . . . so , ... no ! ! ?", "wait... so,... no!!?"),
        ('"Inc." "\\b" .', "Inc.."),
        ("“ why ? ” .", "“why?”"),
    ],
)
def test_joining(right, expected):
    assert texts(f"S -> {right}") == [expected]


def test_a_value_never_attaches_to_its_neighbours():
    assert texts("S(Text) -> a {Text} b", 'S("-") S(".NET")') == ["a - b a .NET b"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("St. mary's", "St. mary's is near St. mary's. It costs 2.5 more! Go"),
        ("the iPod", "The iPod is near the iPod. It costs 2.5 more! Go"),
        ("3 bells", "3 bells is near 3 bells. It costs 2.5 more! Go"),
    ],
)
def test_sentence_case_follows_the_rules_own_full_stops(value, expected):
    text = 'output sentence_case\nS(Text) -> {Text} is near {Text} . "it costs 2.5 more! go"'
    assert texts(text, f'S("{value}")') == [expected]


@pytest.mark.parametrize(
    ("right", "value", "expected"),
    [
        ("{Text}.", "Acme Inc.", "Acme Inc."),
        ("{Text} . then rain", "Acme Inc.", "Acme Inc. Then rain"),
        ("{Text} , too", "Acme Inc.", "Acme Inc., too"),
        ("{Text} ?", "Why?", "Why?"),
        ("{Text} ?", "Go West!", "Go West!?"),
        ("{Text} .", "Wait…", "Wait…"),
        ('"(" {Text} ")" .', "Acme Inc.", "(Acme Inc.)."),
        ("{Text} , too", "Kim,", "Kim, too"),
        ("{Text} .", "a.. b,", "A.. b,."),
        ("fruit , i.e. {Text}", "pears", "Fruit, i.e. pears"),
        ("us vs. {Text} at 5 p.m. sharp", "them", "Us vs. them at 5 p.m. sharp"),
        ('"Obst, z. B." {Text}', "reife", "Obst, z. B. reife"),
        ("figs etc. . {Text}", "pears", "Figs etc. Pears"),
        ("wind at 5 mph. {Text}", "rain", "Wind at 5 mph. Rain"),
        ("by {Text}st. go", "1", "By 1st. Go"),
        ("“ why ? ” asked {Text} .", "Kim", "“Why?” asked Kim."),
        ("“ why ? ” . {Text} left", "she", "“Why?” She left"),
        ("he asked “ why ? ” {Text} left", "she", "He asked “why?” She left"),
        ("“ no . ” “ why ? ” {Text} asked", "she", "“No.” “Why?” she asked"),
        ('it rose "(" wow ! ")" and {Text}', "fell", "It rose (wow!) and fell"),
        ('"(" wow ! ")" it {Text}', "fell", "(Wow!) It fell"),
        ("“ {Text} , ” he said", "We won!", "“We won!” he said"),
        ('"J." {Text}', "van Dijk", "J. van Dijk"),
        ("{Text} won", "’s-Hertogenbosch", "’s-Hertogenbosch won"),
        ("e.g. {Text}", "pears", "E.g. pears"),
        *(
            ("{Text} rose", name, f"{name} rose")
            for name in ("eBay", "pH", "kim@example.com", "example.com", "@kim", "µg", "α-rays")
        ),
        ("{Text} rose", "anti-NATO", "Anti-NATO rose"),
        ("{Text} βροχή", "η", "Η βροχή"),
        ("{Text} rose", "émile", "Émile rose"),
    ],
)
def test_marks_and_capitals_beside_a_value(right, value, expected):
    assert texts(f"output sentence_case\nS(Text) -> {right}", f'S("{value}")') == [expected]


@pytest.mark.parametrize(
    ("value", "expected"),
    [("größe", "GRÖSSE"), ("5 \u03bcg", "5 \u03bcG"), ("βροχή 5 μm", "ΒΡΟΧΉ 5 μM"),
     ("https://example.com/aB", "https://example.com/aB")],
)  # fmt: skip
def test_upper_case(value, expected):
    assert texts("output upper_case\nS(Text) -> by {Text}", f'S("{value}")') == [f"BY {expected}"]


@pytest.mark.parametrize(
    "phrase",
    ["an owl", "a pub", "an hour", "a European", "an Italian", "a university", "an unusual",
     "an 8", "an 11", "a 110", "an 18,000", "a one-off", "an MRI", "a UK", "an umbrella",
     "a NASA", "an HDMI", "an NCAA", "an FTSE", "a UNESCO", "a USDA", "an URGENT", "a SIM",
     "an mRNA", "an iPhone", "an Xbox", "an x-ray", "a U-turn", "an MSc", "an mp3", "a Mr",
     "an 1100", "a 1,892", "an 1880s", "a 180", "an 11.5", "a -8", "an €8", "an Über", "an Øresund",
     "an Yvonne", "a year", "a Honolulu", "an onerous", "a Ukrainian", "an élite", "an LED"],
)  # fmt: skip
def test_a_and_an(phrase):
    value = phrase.split(" ", 1)[1]
    for article in ("a", "an"):
        assert texts(f"output a_an\nS(Text) -> {article} {{Text}}", f'S("{value}")') == [phrase]


def test_an_article_inside_a_value_is_left():
    assert texts("output a_an\nS(Text) -> {Text} only", 'S("vitamin A")') == ["vitamin A only"]


@pytest.mark.parametrize(
    ("right", "expected"),
    [
        ('"Vitamin A" is good', "Vitamin A is good"),
        ('"Vitamin A" {Text}', "Vitamin A extract"),
        ('"Hoi An" lies there', "Hoi An lies there"),
        ("plan a or b", "plan a or b"),
        ("flat {Text}a opens", "flat extracta opens"),
        ('"A" {Text} . "A" {Text}', "An extract. An extract"),
        ('"(" a {Text} ")"', "(an extract)"),
        ("a in-depth look", "an in-depth look"),
    ],
)
def test_the_letter_a_is_told_from_the_article(right, expected):
    assert texts(f"output a_an\nS(Text) -> {right}", 'S("extract")') == [expected]
