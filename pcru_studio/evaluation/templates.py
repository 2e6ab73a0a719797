"""HTML from the templates in `resources/templates`. Every value is escaped."""

from functools import cache
from typing import TYPE_CHECKING

from pcru_studio.engine.bundled import folder

if TYPE_CHECKING:
    from jinja2 import Environment


def fill_template(name: str, /, **values: object) -> str:
    return _environment().get_template(name).render(values)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # slow to import

    return Environment(
        loader=FileSystemLoader(folder("resources") / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
