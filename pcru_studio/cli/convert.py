"""`pcru convert`"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from pcru_studio.authoring.conversion.convert import SUFFIXES, convert_file
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.wording import counted
from . import console, options
from .output_paths import save_grammar


def convert(
    file: Annotated[
        Path, Argument(metavar="FILE", help="NLTK's CFG or PCFG text, or Tracery's JSON.")
    ],
    output: Annotated[Path, options.output("GRAMMAR", "The .pcru file to write.")],
    encoding: options.Encoding = None,
    as_json: options.Json = False,
) -> None:
    """Convert a grammar from NLTK or Tracery, and name whatever cannot carry over."""
    if output.suffix.lower() in SUFFIXES:
        raise FileError(f"{output}: give -o a new name that ends in .pcru.")
    result = convert_file(file, encoding)
    save_grammar(output, result.text)
    if as_json:
        console.say_json({"format": result.format, "rules": result.rules, "notes": result.notes})
    else:
        rules = counted(result.rules, "rule")
        console.say(f"Converted {file.name} ({result.format}): {rules}", *result.notes)
        console.say(f"Saved {output}")
