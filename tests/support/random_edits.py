"""Seeded edits of every kind that an author makes, to the text of any grammar."""

from pcru_studio.engine.loading import load_text

KINDS = ("word", "alternative", "rule", "remove", "condition", "mark", "swap", "otherwise")


def _written(rule, left=None, right=None, marks=None):
    marks = "".join(f" [{mark}]" for mark in sorted(rule.marks if marks is None else marks))
    return f"{left or rule.left_text} -> {right or rule.right_text}{marks}"


def _reworded(rule, words, random):
    items = [str(item) for item in rule.right]
    at = random.randrange(len(items) + 1)
    is_word = at < len(items) and items[at].islower() and items[at].isalpha()
    items[at : at + is_word] = [random.choice([*words, '""'])]
    return " ".join(items)


def edited(grammar, words, random, kind=None):
    """The grammar after one edit that leaves no error, written with a rule on each line."""
    rule_lines = {
        line
        for rule, span in zip(grammar.rules, grammar.spans, strict=True)
        if not rule.is_member
        for line in range(span.line, span.end_line + 1)
    }
    [text] = grammar.sources.values()
    others = [line for at, line in enumerate(text.split("\n"), 1) if at not in rule_lines]
    rules = [rule for rule in grammar.rules if not rule.is_member]
    while True:
        lines = [_written(rule) for rule in rules]
        rule, other = rules[at := random.randrange(len(rules))], random.choice(rules)
        match kind or random.choice(KINDS):
            case "word":
                lines[at] = _written(rule, right=_reworded(rule, words, random))
            case "alternative":
                lines.insert(at + 1, _written(rule, right=_reworded(rule, words, random)))
            case "rule":
                lines.insert(at, _written(rule, right=other.right_text))
            case "remove":
                del lines[at]
            case "condition":
                lines[at] = _written(rule, left=f"{rule.left} {other.guard or ''}")
            case "mark":
                mark = random.choice(["never", "never", "prefer", "instead"])
                lines[at] = _written(rule, marks=() if rule.marks else [mark])
            case "swap":
                lines.insert(random.randrange(len(lines)), lines.pop(at))
            case "otherwise":
                lines.append(f"{rule.left} otherwise -> " + random.choice(['""', other.right_text]))
        if found := load_text("\n".join([*others, *lines])).grammar:
            return found
