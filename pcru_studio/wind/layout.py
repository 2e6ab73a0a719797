"""How the learned systems see a segment: the augmented 7-tuple of Belz and Kow (2009)."""

from pcru_studio.engine.records.readers import Layout

LAYOUT: Layout = (
    "index",
    (
        "wind",
        (
            ("change", ("turn", "speed_change")),
            ("direction", ("qualifier", "point", "end_point")),
            ("speed", ("low", "high")),
        ),
    ),
    ("gusts", ("gust_low", "gust_high")),
    "time",
)
