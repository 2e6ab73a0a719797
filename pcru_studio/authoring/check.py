"""Finding everything that is wrong with a grammar: its errors, and its warnings too."""

from functools import partial

from pcru_studio.authoring.checks.warnings import find_warnings
from pcru_studio.engine.loading import load_file, load_text

check_file = partial(load_file, warnings=find_warnings)
check_text = partial(load_text, warnings=find_warnings)
