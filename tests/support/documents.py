"""One synthetic product sheet, written by a grammar in HTML and by one in Markdown."""

_START = """
input columns -> Sheet(name, price)
Lead -> is light | is sturdy
"""
HTML = (
    "output html"
    + _START
    + r"""
Sheet(Text, Int) -> "<h1>" It(Text) "</h1><p>The" It(Text) Lead "and <em>new</em>.</p>" Rest(Int)
Rest(Int) -> "<h2>Details</h2><ul><li>costs <b>{Int}</b> pounds</li><li>fits a bag</li></ul>"
It(Text) -> {Text}
"""
)
MARKDOWN = (
    "output markdown"
    + _START
    + r"""
Sheet(Text, Int) -> "# {Text}\n\nThe {Text}" Lead "and *new*.\n\n" Rest(Int)
Rest(Int) -> "## Details\n\n- costs **{Int}** pounds\n- fits a bag"
"""
)
WORDS = "Kettle The Kettle is light and new. Details costs 30 pounds fits a bag"
CORPUS = """\
name,price,text
Kettle,30,The Kettle is light and <b>cheap</b>.
Lamp,12,The Lamp costs 12 pounds.
Stool,45,The Stool is sturdy.
"""
