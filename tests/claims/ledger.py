"""A list of claims: the words that make each, and the check of whether those words are true."""

import re
from collections import Counter

CLAIMING = re.compile(
    r"(?<!not )\bproven\b(?! (?:best|fairest): No)|possible|because|cannot be|cannot all"
    r"|matters more|as (?:close|fair|fairly|well) as|can get below|does better|No other line-up",
    re.IGNORECASE,
)
"""Any sentence with such words must be in a list, so that a new claim cannot go unchecked."""


class Claims:
    def __init__(self, make_run, seeds):
        """Take `make_run`, which turns a seed into a run whose `said` lists all that it tells."""
        self.make_run, self.seeds, self.checks = make_run, seeds, {}

    def reading(self, pattern):
        """Add a check, which is given the run, the sentence and the pattern's groups."""

        def add(check):
            self.checks[check.__name__] = re.compile(pattern), check
            return check

        return add

    def tried_on(self, seeds):
        """Return how often each claim was made, and the sentences that were false or not listed."""
        made, wrong = Counter(dict.fromkeys(self.checks, 0)), []
        for seed in seeds:
            run = self.make_run(seed)
            for sentence in run.said:
                is_listed = False
                for name, (pattern, check) in self.checks.items():
                    for match in pattern.finditer(sentence):
                        made[name], is_listed = made[name] + 1, True
                        if not check(run, sentence, *match.groups()):
                            wrong.append(f"seed {seed}, {name}: {sentence}")
                if not is_listed and CLAIMING.search(sentence.partition("Whether")[0]):
                    wrong.append(f"seed {seed}, not listed: {sentence}")
        return made, wrong


def sentences_of(view, *more):
    """Return everything that a result says in words, with a table's rows cell by cell."""
    said = [view.verdict, view.detail, *more]
    for panel in (section.as_a_panel() for section in view.sections):
        said += panel.lines
        for label, *cells in panel.rows[1:]:
            columns = zip(panel.rows[0][1:], cells, strict=True)
            said += [f"{label} | {header} | {cell}" for header, cell in columns if cell]
    return said


def shown_as(text, value):
    """Return whether a figure in a sentence is this value, to the decimals that it shows."""
    if text.startswith("under"):
        return 0 < value < 0.001
    return abs(float(text) - value) <= 0.5001 * 10 ** -len(text.partition(".")[2])
