"""A line of help for each keyword of data in rules, and for each built-in field."""

from .candidates import Completion

KEYWORD_HELP = {
    "let": "Names a computed field: let margin = home - away",
    "say": "Lists the fields that every text states exactly once: say genre, year",
    "table": 'Names a lexicon, which is keyed by its first column: table nouns = "nouns.csv"',
    "language": "Sets the language of numbers, dates, lists and punctuation: language en_GB",
    "when": "The rule applies only if a condition holds: Moved when growth > 0 -> rose",
    "otherwise": "The rule applies only where no other rule of its relation can finish.",
    "says": 'The rule states a field without printing it: Detail says mac = "no" -> ...',
    "each": "Repeats for each item of a list: {each notes: Note}",
    "list": "Repeats for each item, and joins them as a list: {list cands: Candidate}",
    "rest": "Repeats until each field of the say line is said: {rest: Detail}",
    "where": "Keeps the items for which a condition holds: cands where votes > 0",
    "by": "Sorts a list. A minus sign puts the greatest first: cands by -votes",
    "first": "Keeps the first few items of a list: cands first 3",
    "in": 'Whether a list holds a value: sky in ["rain", "snow"]',
}
BUILT_IN_FIELDS = {
    "item": "The current item of the list.",
    "index": "The number of the current item or record, from 1.",
    "count": "How many items or records there are.",
    "position": 'The place of the current item or record: "only", "first", "middle" or "last".',
    "outer": "The record around the list, as in outer.name.",
    "previous": "The item or record before this one, as in previous.name.",
    "next": "The item or record after this one, as in next.name.",
}


def keyword(word: str) -> Completion:
    closing = ": " if word == "rest" else " "
    return Completion(word, "keyword", help=KEYWORD_HELP.get(word, ""), closing=closing)
