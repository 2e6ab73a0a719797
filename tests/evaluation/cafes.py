"""A grammar and a corpus that are small enough to work out by hand what is shown of them."""

from pcru_studio import train
from pcru_studio.engine.corpus.rows import Corpus, Row
from tests.support.grammars import grammar

RULES = """
type Name   = Text
type Kind   = cafe | wine_bar
type Stars  = 1..5
type Rating = Stars | n
input slots -> Place(name, eatType, stars)
start Place(Name, Kind, Rating)
Place(Name, Kind, n)     -> {Name} Is Sort(Kind)
Place(Name, Kind, Stars) -> {Name} Is Sort(Kind) with {Stars} stars
Is -> is a | remains a
Sort(cafe)     -> coffee shop
Sort(wine_bar) -> bar
"""
CAFES = grammar(RULES)  # six rules
FERN = Row("Fern is a coffee shop with 4 stars", "name[Fern], eatType[cafe], stars[4]")

# Ann writes "is a" four times, and Bob "remains a" twice.
_WRITTEN = [
    ("Fern", "Ann", "is"),
    ("Moss", "Ann", "is"),
    ("Reed", "Ann", "is"),
    ("Sage", "Ann", "is"),
    ("Vine", "Bob", "remains"),
    ("Wort", "Bob", "remains"),
]
ROWS = tuple(
    Row(f"{name} {verb} a coffee shop", f"name[{name}], eatType[cafe]", {"author": author}, line)
    for line, (name, author, verb) in enumerate(_WRITTEN, 2)
)
CORPUS = Corpus(ROWS, ("author",), "data/cafes.csv", "input", "text")
MODEL = train(CAFES, ROWS)
