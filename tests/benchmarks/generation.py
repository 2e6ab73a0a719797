"""A greedy text for a new input, beside pyrealb and Jinja2 writing the same sentences.

    pip install pyrealb
    python -m tests.benchmarks.generation

Every match has new names. The writers take turns, and each figure is the median of its turns.
"""

import statistics
import time
from random import Random

import jinja2
import pyrealb as realb

from pcru_studio import Model, Row, load_grammar, train
from tests.support.football import match
from tests.support.grammars import grammar

TURNS, MATCHES = 15, 400
TARGET = 2

WITH_CONDITIONS = """\
language en_GB
output sentence_case
input columns -> Result Home Away Crowd
let homes = split(home_scorers, ";")
let aways = split(away_scorers, ";")
Result when home_goals > away_goals -> {home} Beat {away} {home_goals} - {away_goals} At .
Result when away_goals > home_goals -> {away} Beat {home} {away_goals} - {home_goals} At .
Result otherwise -> {home} and {away} Drew At .
Beat -> beat | defeated
Drew when home_goals = 0 -> played out a goalless draw
Drew otherwise -> drew {home_goals} - {away_goals}
At -> at {ground}
At otherwise -> ""
Home when count(homes) > 1 -> the scorers for {home} were {homes} . | {home} scored by {homes} .
Home when count(homes) = 1 -> {homes} scored for {home} . | the scorer for {home} was {homes} .
Home otherwise -> ""
Away when count(aways) > 1 -> the scorers for {away} were {aways} . | {away} scored by {aways} .
Away when count(aways) = 1 -> {aways} scored for {away} . | the scorer for {away} was {aways} .
Away otherwise -> ""
Crowd -> the crowd was {attendance} . | a crowd of {attendance} watched the match .
"""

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
    rows = [Row(model.generate(m), columns=m) for m in [match(chance) for _ in range(200)]]
    # One ground has a wording of its own, so that the decision-maker must read each record.
    for data in [match(chance) | {"ground": "Mill Lane"} for _ in range(50)]:
        rows.append(Row(model.generate(data).replace(" beat ", " defeated "), columns=data))
    in_context = train(rules, rows, decision_maker="context")
    writers = {
        "football": model.generate,
        "with the context decision-maker": in_context.generate,
        "the same texts by conditions": Model(grammar(WITH_CONDITIONS)).generate,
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
    medians = {name: statistics.median(own) for name, own in times.items()}
    for name, median in medians.items():
        print(
            f"{name:32} {median:.3f} ms  {medians['pyrealb'] / median:4.1f} times pyrealb's speed"
        )
    print(f"The target is {TARGET} times.")


if __name__ == "__main__":
    main()
