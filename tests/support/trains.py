"""The tutorial's spreadsheet: twenty model-written station announcements."""

import re

from pcru_studio import manual

TRAINS = re.search(r"```csv \S+\n(.*?)```", manual.page("tutorial").read_text("utf-8"), re.DOTALL)[
    1
]
