"""The Questions sheet, read back. Its fourth column says what each row's answer is kept under."""

from teamsorter_xl.reading.cells.grid import Grid, text_of, words_of
from teamsorter_xl.reading.questions import Answers, Kept, key_of

FOUND, TOLD, ASKED = "found as", "told", "asked"
ABOUT_COLUMN, ANSWER_COLUMN, KEY_COLUMN = 0, 1, 3


def read_answers(grid: Grid) -> Answers:
    """A column's use counts as an answer once it differs from what was found."""
    answers = Answers()
    for row in grid.rows:
        about, answer, key = (
            text_of(grid.cell(row, c)) for c in (ABOUT_COLUMN, ANSWER_COLUMN, KEY_COLUMN)
        )
        kind, _, key = (part.strip() for part in key.partition(":"))
        if not answer:
            continue
        if kind == TOLD or (kind == FOUND and words_of(answer) != words_of(key)):
            answers.columns[key_of(about)] = Kept(about, answer)
        elif kind == ASKED:
            # A choice's wording can change with the data, so the answer behind it is kept too.
            key, _, behind = key.partition("=")
            is_unchanged = behind and answer == text_of(grid.cell(row, KEY_COLUMN + 1))
            answers.questions[key_of(key)] = Kept(about, behind if is_unchanged else answer)
    return answers
