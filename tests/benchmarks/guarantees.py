"""Times guarantees over 5,000 synthetic inputs with 10^12 derivations each.

Usage: python -m tests.benchmarks.guarantees
"""

import json
import time

from pcru_studio import Row, expand
from pcru_studio.authoring.guarantees.guarantee import Guarantee
from pcru_studio.authoring.guarantees.proving import prove
from pcru_studio.engine.loading import load_text

INPUTS, SLOTS = 5_000, 12
WORDS = "fine good fair bold calm keen wise kind warm neat".split()  # noqa: SIM905


def rules(reading, listing):
    """Twelve choices of ten rules, of which the first so many print a field of their own.

    With a list in the grammar, no two inputs are taken to be alike, and each forest is searched.
    """
    lines = ["output sentence_case, a_an", "input json -> Text"]
    name = "{list name: {item}}" if listing else "{name}"
    lines.append(f"Text -> {name} is " + " ".join(f"Slot{at}" for at in range(SLOTS)) + " .")
    for at in range(SLOTS):
        value = f" {{f{at}}}" if at < reading else ""
        lines.append(f"Slot{at} -> " + " | ".join(f"a {word}{value} one" for word in WORDS))
    return load_text("\n".join(lines)).require()


def main():
    records = (
        {"name": f"Item {row}", **{f"f{at}": f"v{row}x{at}" for at in range(SLOTS)}}
        for row in range(INPUTS)
    )
    rows = [Row(input=json.dumps(record)) for record in records]
    guarantees = Guarantee("one a fine a"), Guarantee("one a fine"), Guarantee(always_says="f0")
    for reading, listing in (SLOTS, False), (2, True):
        grammar = rules(reading, listing)
        count = expand(grammar, rows[0]).count()
        print(
            f"{count:,} derivations each; {reading} of {SLOTS} choices print a field"
            + ", with a list" * listing
        )
        for guarantee in guarantees:
            started = time.perf_counter()
            passed = prove(grammar, [guarantee], rows)[guarantee].passed
            seconds = time.perf_counter() - started
            print(f"  {guarantee.statement}: {'holds' if passed else 'fails'}, {seconds:.1f} s")


if __name__ == "__main__":
    main()
