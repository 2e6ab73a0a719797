"""All that knows about weather. Importing the package registers it with the studio."""

from pcru_studio.engine.extensions import extend
from pcru_studio.engine.records.readers import register
from pcru_studio.engine.systems.registry import SYSTEMS
from .handcrafted import HANDCRAFTED, Handcrafted
from .reader import WIND

register(WIND)
SYSTEMS[Handcrafted.name] = HANDCRAFTED
extend("form", f"{__name__}.form:FORM")
extend("picture", f"{__name__}.picture:picture")
extend("command_line", f"{__name__}.command_line:weather")
extend("window", f"{__name__}.gui.commands:define")
