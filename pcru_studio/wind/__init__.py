"""All that knows about weather. Importing the package registers it with the studio."""

from pcru_studio.engine.extensions import extend

extend("readers", f"{__name__}.reader:WIND_READERS")
extend("systems", f"{__name__}.handcrafted:WIND_SYSTEMS")
extend("form", f"{__name__}.form:FORM")
extend("picture", f"{__name__}.picture:picture")
extend("command_line", f"{__name__}.command_line:weather")
extend("window", f"{__name__}.gui.commands:define")
