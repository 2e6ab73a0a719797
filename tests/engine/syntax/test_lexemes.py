import pytest

from pcru_studio.engine.syntax.lexemes import scan


@pytest.mark.parametrize(
    ("line", "above", "expected"),
    [
        ('🌧 A(N, n) "x{N}" #', "",
         "word:🌧 nonterminal:A variable:N constant:n string:\"x "
         "brace:{ variable:N brace:} string:\" comment:#"),
        ("type T = 1..2 | U except a", "",
         "keyword:type type:T number:1 number:2 type:U keyword:except constant:a"),
        (" | U", "type", "type:U"),
        (" | U f(h1) [2]", "rule", "nonterminal:U terminal_relation:f constant:h1 weight:[2]"),
        ('A -> "${f(x" b', "",
         'nonterminal:A string:"$ brace:{ function:f operator:( field:x string:" word:b'),
        ('A -> "{f(x, "EU', "",
         'nonterminal:A string:" brace:{ function:f operator:( field:x operator:, string:"EU'),
        ('A -> "{" B "{{a"', "", 'nonterminal:A string:"{" nonterminal:B string:"{{a"'),
        ('A -> "open', "", 'nonterminal:A string:"open'),
    ],
)  # fmt: skip
def test_scan(line, above, expected):
    found = [f"{x.kind}:{line[x.start : x.end]}" for x in scan(line, above) if x.kind != "mark"]
    assert " ".join(found) == expected
