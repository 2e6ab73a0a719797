"""All that knows about weather. Importing the package registers the `wind` reader."""

from pcru_studio.engine.records.readers import register
from pcru_studio.evaluation.baselines.layouts import LAYOUTS
from pcru_studio.wind.layout import LAYOUT
from pcru_studio.wind.reader import WIND

register(WIND)
LAYOUTS[WIND.name] = LAYOUT
