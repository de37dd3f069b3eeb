"""Read the organiser's answers back from the Questions sheet.

The sheet's fourth column holds the key that each row's answer is stored under.
"""

from teamsorter_xl.reading.cells.grid import Grid, text_of, words_of
from teamsorter_xl.reading.questions import Answers, StoredAnswer, key_of

FOUND, TOLD, ASKED = "found as", "told", "asked"
ABOUT_COLUMN, ANSWER_COLUMN, KEY_COLUMN = 0, 1, 3


def read_answers(grid: Grid) -> Answers:
    """Return the answers that are on the Questions sheet.

    A column's use counts as an answer only once it differs from the use that was detected.
    """
    answers = Answers()
    for row in grid.rows:
        about, answer, key = (
            text_of(grid.cell(row, c)) for c in (ABOUT_COLUMN, ANSWER_COLUMN, KEY_COLUMN)
        )
        kind, _, key = (part.strip() for part in key.partition(":"))
        if not answer:
            continue
        if kind == TOLD or (kind == FOUND and words_of(answer) != words_of(key)):
            answers.columns[key_of(about)] = StoredAnswer(about, answer)
        elif kind == ASKED:
            # A choice's label can change with the data, so its value is stored too.
            key, _, value = key.partition("=")
            is_unchanged = value and answer == text_of(grid.cell(row, KEY_COLUMN + 1))
            answers.questions[key_of(key)] = StoredAnswer(about, value if is_unchanged else answer)
    return answers
