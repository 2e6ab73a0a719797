"""Regular expressions for the names in the rule language."""

CAPITAL = r"[\p{Lu}\p{Lt}]"
CAPITALISED = rf"{CAPITAL}\w*"
ANGLED = r"<[^\s<>\"|#]+>"
RELATION = rf"(?:{CAPITALISED}|{ANGLED})"
CONSTANT = rf"(?!{CAPITAL})\w+(?:-\w+)*"
FIELD = r"(?:\w+\.)?(?:\w+|`[^`]+`)"
