"""Scores the texts in scores.json with sacreBLEU and NLTK, and with none of the studio's code."""

import json
import re
from pathlib import Path

from nltk.translate.nist_score import corpus_nist
from sacrebleu.metrics import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a


class ShortestReference(BLEU):
    def _get_closest_ref_len(self, hyp_len, ref_lens):
        return min(ref_lens)


VERSIONS = {
    "v13a": BLEU(tokenize="none", smooth_method="exp"),
    "v11b": ShortestReference(tokenize="none", smooth_method="none"),
}


def tokens(text, case_sensitive):
    text = text if case_sensitive else re.sub("[A-Z]", lambda capital: capital[0].lower(), text)
    return Tokenizer13a()(text).split()


def bleu(version, texts, references):
    """None where sacreBLEU is known not to follow v13a."""
    streams = [
        [" ".join(group[at]) if at < len(group) else None for group in references]
        for at in range(max(map(len, references)))
    ]
    found = VERSIONS[version].corpus_score([" ".join(text) for text in texts], streams)
    if version == "v13a" and not (found.totals[3] and found.counts[0]):
        return None
    return round(found.score / 100, 10)


def scores(rows, case_sensitive, with_nist):
    texts = [tokens(row["text"], case_sensitive) for row in rows]
    references = [[tokens(each, case_sensitive) for each in row["references"]] for row in rows]
    found = {"nist": round(corpus_nist(references, texts, 5), 10)} if with_nist else {}
    for version in VERSIONS:
        each = [bleu(version, [t], [r]) for t, r in zip(texts, references, strict=True)]
        found[version] = {"bleu": bleu(version, texts, references), "text_bleu": each}
    return found


if __name__ == "__main__":
    path = Path(__file__).with_name("scores.json")
    sets = json.loads(path.read_text(encoding="utf-8"))
    for each in sets.values():
        each["ignoring case"] = scores(each["rows"], False, each["with_nist"])
        each["with case"] = scores(each["rows"], True, each["with_nist"])
    path.write_text(json.dumps(sets, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
