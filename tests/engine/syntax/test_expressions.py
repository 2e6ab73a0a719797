from dataclasses import replace
from random import Random

import pytest

from pcru_studio import Model, load_grammar, load_model, save_model
from pcru_studio.engine.loading import load_file, load_text
from pcru_studio.engine.syntax.data_fields import DistinctReads, data_reads
from pcru_studio.engine.syntax.lexemes import scan
from tests.support.data_brute_force import RandomDataGrammar

HEAD = "input json -> S\n"


@pytest.mark.parametrize(
    ("rules", "marked", "message"),
    [
        ("S -> {numbr(a)}", "numbr", "no function numbr. Did you mean number?"),
        ('S -> {number("abc")}', '"abc"', 'number needs a number, not "abc"'),
        ("S -> {number(a, 1, 2)}", "number(a, 1, 2)", "too many arguments"),
        ("S -> {number(compact(a))}", "compact(a)", "written it already"),
        ("S -> x\n  and b -> y", "and", "stays on one line"),
        ('S when a = "" -> x', '""', "write not has(a)"),
        ('S when has(a) = "abc" -> x', '"abc"', "true or false, and never"),
        ('S -> {sum([1, "b"])}', '"b"', "sum needs a number"),
        ("S -> {days(1, a)}", "1", "days needs a date"),
        ("S -> T({as_is(a)})\nT(Text) -> {Text}", "as_is(a)", "no effect here"),
        ("S -> {money(a)}", "money(a)", "too few arguments"),
        ('S -> {money(a, "XYZ")}', 'money(a, "XYZ")', "no currency"),
        ('S -> {date(a, "%d")}', 'date(a, "%d")', "CLDR"),
        ("S -> {percent(vowel(a))}", "vowel(a)", "vowel(a) is true or false"),
        ("let top = xs by v\nS -> {top + 1}", "top", "Write count(top)"),
        ("S when a + 1 -> x", "a + 1", "A condition needs true or false"),
        ('S when count(a) = "x" -> x', '"x"', "needs a number"),
        ("S when 1 < a < 3 -> x", "<", "Join two comparisons"),
        ("S when a && b -> x", "&&", "Write and."),
        ("S when a = 'x' -> x", "'", "double quotation marks"),
        ("S if a -> x", "if", "Did you mean when?"),
        ("S says a + 1 -> x", "a + 1", "After says stand fields"),
        ("type N = sg | pl\nS -> T(sg)\nT(N) when N = sg -> x", "sg", 'write "sg"'),
        ("S -> {shop name}", "shop name", "write shop_name"),
        ("S -> {Shop}", "Shop", "write shop for a field"),
        ("S -> {xs[0]}", "0", "counted from 1"),
        ("S -> {(a}", "(a", "never closed"),
        ("S -> {a", "{", "never closed"),
        ('S -> "{" x "}"', "{", "For a brace"),
        ('S -> "{list a: b}"', "a", "outside any string"),
        ("S -> {each a: b | c}", "|", "Alternatives cannot stand here"),
        ("S -> {each a: T}", "T", "T is undefined"),
        ("S -> {rest: a}", "rest", "there is none"),
        ("let a = b\nlet b = a\nS -> x", "a", "computed from itself"),
        ("let a = 1\nlet A_ = 2\nS -> x", "let A_ = 2", "lower case"),
        ("say a, a\nS -> {a}", "a", "say has a already"),
        ("language German\nS -> x", "German", "Did you mean de?"),
        ("output html, markdown\nS -> x", "markdown", "not both"),
        ('output html\nS -> "<a href=" {u} ">"', 'S -> "<a href=" {u} ">"', "in one string"),
        ("S -> {1e200}", "1e200", "limit of 100 digits"),
        ('S -> "\\ud800"', "\\ud800", "no escape"),
    ],
)
def test_one_mistake_gives_one_message_at_its_place(rules, marked, message):
    [found] = load_text(HEAD + rules).diagnostics
    line = (HEAD + rules).split("\n")[found.span.line - 1]
    assert line[found.span.column - 1 : found.span.end_column - 1] == marked
    assert message in found.message


@pytest.mark.parametrize(
    "rules",
    [
        "S -> {" + "(" * 5000 + "a" + ")" * 5000 + "}",
        "S -> {" + "-" * 5000 + "a}",
        "S -> {a" + ".b" * 5000 + "}",
        "S when " + "not " * 5000 + "a -> x",
        "S -> " + "{each a: " * 5000 + "x" + "}" * 5000,
        "".join(f"let a{n + 1} = a{n} + 1\n" for n in range(3000)) + "S -> {a3000}",
    ],
    ids=range(6),
)
def test_nesting_past_the_limit_is_refused(rules):
    assert "over the limit" in load_text(HEAD + rules).diagnostics[0].message


def test_a_long_sum_is_not_nested():
    rules = load_text(HEAD + "S -> {" + " + ".join(["a"] * 2000) + "}").require()
    assert Model(rules).generate({"a": 2}) == "4000"


def test_a_field_needs_an_input_line_which_the_fix_adds():
    [found] = load_text("S -> {a}").diagnostics
    assert found.fixes[0].edits[0].text == "input columns -> S\n"


def test_a_rule_is_known_by_its_conditions_too_and_its_text_loads_again():
    rules = 'S  says a == 1  when b≥2 # why\n -> "({ money(a,\\"EUR\\") })\\u202f"'
    rules += ' {list xs by-v,"or":{item}} .'
    [rule] = load_text(HEAD + rules).require().rules
    assert (
        rule.text
        == 'S says a = 1 when b >= 2 -> "({money(a, "EUR")})\u202f" {list xs by -v, "or": {item}} .'
    )
    assert load_text(HEAD + rule.text).require().rules == (rule,)


def test_the_marks_of_an_expression_are_not_the_rules():
    line = 'S when first = "->" -> {each a by -b: "{c}" T} | x # y'
    kinds = " ".join(f"{kind}:{line[start:end]}" for start, end, kind in scan(line))
    assert kinds == (
        'nonterminal:S keyword:when field:first operator:= string:"->" mark:-> brace:{ '
        'keyword:each field:a keyword:by operator:- field:b operator:: string:" brace:{ field:c '
        'brace:} string:" nonterminal:T brace:} mark:| word:x comment:# y'
    )


def test_a_mangled_grammar_loads_or_says_why_and_its_lexemes_are_in_order():
    random, marks = Random(0), [*'{}()[]":,.|#`\\-=<', " when ", "let ", "{each ", "\n", "A"]
    for seed in range(400):
        text = RandomDataGrammar(seed % 40).text
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice(marks) + text[at + random.randint(0, 3) :]
        checked = load_text(text)
        assert checked.grammar or checked.diagnostics
        for line in text.split("\n"):
            edges = [at for start, end, _ in scan(line) for at in (start, end)]
            assert edges == sorted(edges) and edges[-1:] <= [len(line)], line


LEXICON = HEAD + 'table t = "t.csv"\nS -> {t[k].word} {t[k][plural(n)]} {t[ks].word}'


@pytest.mark.parametrize(
    "table",
    [
        "key,word,one,other\ntür,Tür,ist,sind\n2,zwei,x,y\n",
        "\ufeffMy nouns\r\n\r\nKey;Word;ONE;Other\r\n TÜR ;Tür;ist;sind\r\n;;;\r\n"
        "2;zwei;x;y\r\n2;zwei;x;y\r\n",
    ],
)
def test_a_table_is_read_as_people_save_it_and_a_model_holds_it(table, tmp_path):
    (tmp_path / "t.csv").write_text(table, "utf-8", newline="")
    (tmp_path / "g.pcru").write_text(LEXICON, "utf-8")
    save_model(Model(load_grammar(tmp_path / "g.pcru")), tmp_path / "g.pcrumodel")
    (tmp_path / "t.csv").unlink()
    record = {"k": "Tür", "n": 3, "ks": [2.0, "tür"]}
    assert load_model(tmp_path / "g.pcrumodel").generate(record) == "Tür sind zwei and Tür"


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (None, "cannot be read"),
        ("key\na\n", "at least one more"),
        ("key,word\na,x\nA,y\n", "two different rows have the key 'A'"),
        ("key,word\n,x\n", "has no key"),
        ("key,words\na,x\n", "has no column word. Did you mean words?"),
    ],
)
def test_a_bad_table_is_named(table, message, tmp_path):
    if table:
        (tmp_path / "t.csv").write_text(table)
    (tmp_path / "g.pcru").write_text(LEXICON)
    assert message in load_file(tmp_path / "g.pcru").diagnostics[0].message


@pytest.mark.parametrize("name", ["earnings", "election", "football", "products"])
def test_the_distinct_reads_are_those_of_all_the_rules(name):
    loaded = load_grammar(name)
    for lets in (loaded.lets, {}):
        each_rule = data_reads(replace(loaded, lets=lets))
        assert DistinctReads(loaded).through(lets) == [*dict.fromkeys(r.read for r in each_rule)]
