"""The tutorial's spreadsheet: twenty model-written station announcements."""

import re

from pcru_studio.gui.manual import pages

TRAINS = re.search(r"```csv \S+\n(.*?)```", pages.page("tutorial").read_text("utf-8"), re.DOTALL)[1]
