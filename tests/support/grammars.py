"""Small grammars that several tests use."""

from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.engine.model.generator import Model

GUSTS = """
type Speed = Int
type Maybe = Speed | n
type Cloud = s | t | n
start Gusts(Speed, Maybe, Cloud)
Gusts(Speed1, Maybe2, n)     -> Core(Speed1, Maybe2)
Gusts(Speed1, Maybe2, Cloud) -> Core(Speed1, Maybe2) Weather(Cloud)
Core(Speed, n)       -> GustTrans {Speed}
Core(Speed1, Speed2) -> GustTrans {Speed1} - {Speed2}
GustTrans -> gusting | gusts | gusts to | in gusts
           | risk gusts to | with gusts | with gusts to
Weather(s) -> in showers | in any showers
"""


def grammar(text):
    return check_text(text).require()


def expansion(text, data=""):
    model = Model(grammar(text))
    return model.expander.expand(model.form(data))


def texts(text, data=""):
    return list(expansion(text, data).realisations())


def problems(text):
    return [(d.span.line, d.span.column, d.message) for d in check_text(text).diagnostics]
