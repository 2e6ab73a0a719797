"""A greedy text for a new input, beside pyrealb and Jinja2 writing the same sentences.

    pip install pyrealb
    python -m tests.benchmarks.generation

Every match has new names. The three take turns, and each figure is the median of its turns.
"""

import statistics
import time
from random import Random

import jinja2
import pyrealb as realb

from pcru_studio import Model, load_grammar
from tests.support.football import match

TURNS, MATCHES = 15, 400
TARGET = 2

TEMPLATE = jinja2.Template(
    """\
{%- set h, a = m["home goals"]|int, m["away goals"]|int -%}
{%- if h > a %}{{ m.home }} beat {{ m.away }} {{ h }}-{{ a }}
{%- elif a > h %}{{ m.away }} beat {{ m.home }} {{ a }}-{{ h }}
{%- elif h %}{{ m.home }} and {{ m.away }} drew {{ h }}-{{ a }}
{%- else %}{{ m.home }} and {{ m.away }} played out a goalless draw
{%- endif %} at {{ m.ground }}.
{%- for side in ("home", "away") if m[side + " scorers"] %}
{%- set names = m[side + " scorers"].split("; ") %}
{%- if names[1:] %} The scorers for {{ m[side] }} were {{ names[:-1]|join(", ") }} and \
{{ names[-1] }}.
{%- else %} {{ names[0] }} scored for {{ m[side] }}.
{%- endif %}{% endfor %} The crowd was {{ m.attendance }}."""
)


def by_pyrealb(row):
    """Only the verbs, the plural and the list are left to it, which is its quickest fair use."""
    said, sentence = realb.Q, realb.S

    def past(verb, *rest):
        return realb.VP(realb.V(verb).t("ps"), *rest)

    sides = [(int(row[f"{side} goals"]), row[side]) for side in ("home", "away")]
    (most, winner), (least, loser) = sorted(sides, key=lambda side: -side[0])
    score = f"{most}-{least} at {row['ground']}"
    if most > least:
        sentences = [sentence(said(winner), past("beat", said(f"{loser} {score}")))]
    else:
        goalless = said(f"out a goalless draw at {row['ground']}")
        result = past("draw", said(score)) if most else past("play", goalless)
        sentences = [sentence(said(f"{winner} and {loser}"), result)]
    for side in ("home", "away"):
        names = [said(name) for name in row[f"{side} scorers"].split("; ") if name]
        club = said(f"for {row[side]}")
        if names[1:]:
            subject = realb.NP(realb.D("the"), realb.N("scorer").n("p"), club)
            sentences.append(sentence(subject, past("be", realb.CP(realb.C("and"), *names))))
        elif names:
            sentences.append(sentence(names[0], past("score", club)))
    sentences.append(sentence(said("the crowd"), past("be", said(row["attendance"]))))
    return "".join(each.realize() for each in sentences).strip()


def main():
    realb.loadEn()
    rules, chance = load_grammar("football"), Random(0)
    crowd = {rule.text: 1.0 for rule in rules.rules if "the crowd was" in rule.text}
    model = Model(rules, Model(rules).counts.from_texts(rules, crowd))
    writers = {
        "pCRU": model.generate,
        "pyrealb": by_pyrealb,
        "Jinja2": lambda row: TEMPLATE.render(m=row),
    }
    times = {name: [] for name in writers}
    for _ in range(TURNS):
        rows, texts = [match(chance) for _ in range(MATCHES)], []
        for name, write in writers.items():
            began = time.process_time()
            texts.append(list(map(write, rows)))
            times[name].append((time.process_time() - began) / MATCHES * 1000)
        assert all(own == texts[0] for own in texts)
    print(texts[0][0])
    ours, theirs, _ = medians = [statistics.median(own) for own in times.values()]
    for name, median in zip(writers, medians, strict=True):
        print(f"{name:8} {median:.3f} ms")
    verdict = "met" if theirs / ours >= TARGET else "MISSED"
    print(f"{theirs / ours:.1f} times as fast as pyrealb (target {TARGET}: {verdict})")


if __name__ == "__main__":
    main()
