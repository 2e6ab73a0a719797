"""The four generators of Belz and Kow (2009) that are learned from a corpus alone.

Importing the package registers them.
"""

from pcru_studio.engine.extensions import extend

extend("systems", f"{__name__}.kinds:LEARNED_SYSTEMS")
