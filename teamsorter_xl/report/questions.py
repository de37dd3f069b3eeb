"""Draw the Questions sheet, which shows how the input was read and what is in doubt."""

from collections.abc import Sequence

from teamsorter_xl.core.wording import count_of
from teamsorter_xl.reading.columns.roles import READ_AS
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import Question, key_of
from teamsorter_xl.reading.questions_sheet import ASKED, FOUND, KEY_COLUMN, TOLD
from teamsorter_xl.reading.settings.advice import on_the_sheet
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Area, DropDown, Sheet, StyledCell, text_height
from teamsorter_xl.report.titles import QUESTIONS

_WIDTHS = [52.0, 38.0, 44.0]
_SMALL_PRINT = theme.MUTED.copy_with(size=8)
_MOST_QUESTIONS = 300
_INSTRUCTIONS = (
    "Choose in the yellow cells, then run it again. Your choices are remembered, also when you "
    "paste in next week's list. Nothing else that you type on this sheet is kept."
)


def questions_sheet(findings: Findings, *, shows_unused: bool = True) -> Sheet:
    """Return the Questions sheet: how each column was read, questions, and things to mend.

    Earlier answers are listed too, and a very long list of open questions is cut short. With
    `shows_unused` false, unused columns get no example values. That is for a workbook which does
    not hold those columns' values.
    """
    builder = _QuestionsSheet()
    waiting = findings.open_questions
    mends = [problem for problem in dict.fromkeys(findings.problems) if not problem.question]
    builder.add_summary(_summary(len(waiting), len(mends)), is_settled=not (waiting or mends))

    readings = [
        reading for source in findings.sheets_read.values() for reading in source.readings()
    ]
    builder.start_table("Your columns", ["Column", "Read as", "For example"])
    for header, read_as, examples, is_used, is_as_told in readings:
        shown = ", ".join(examples) if is_used or shows_unused else ""
        builder.add_column_reading(
            header, read_as, shown, TOLD if is_as_told else f"{FOUND}: {read_as}"
        )
    present_columns = {key_of(reading.header) for reading in readings}
    for key, (header, read_as) in findings.answers.columns.items():
        if key not in present_columns:
            builder.add_column_reading(header, read_as, "(not there this time)", TOLD)

    asked = sorted(findings.asked.items(), key=lambda item: (bool(item[1]), not item[0].stops))
    earlier = dict(findings.answers.questions)
    if asked or earlier:
        builder.start_table("Questions", ["Question", "Answer", "Where"])
    for number, (question, answer) in enumerate(asked):
        earlier.pop(key_of(question.key), None)
        if answer or number < _MOST_QUESTIONS:
            builder.add_question(question, answer)
    for key, (text, answer) in earlier.items():
        builder.add_answer_row(text, answer, "(not asked this time)", f"{ASKED}: {key}")

    if mends:
        builder.start_table("To mend", ["Where", "What to mend", ""])
    for problem in mends:
        builder.add_problem(problem.place, problem.message(on_the_sheet))
    return builder.finish()


def _summary(questions: int, mends: int) -> str:
    """Return the sentence that says how many questions and things to mend there are."""
    parts = [f"{count_of(questions, 'question')} to answer"] * bool(questions)
    parts += [f"{count_of(mends, 'thing')} to mend"] * bool(mends)
    return f"Below: {' and '.join(parts)}." if parts else "Nothing needs an answer."


class _QuestionsSheet:
    """A builder of the Questions sheet, from the top row down.

    The keys of the answers and the drop-downs' choices stand to the right, outside the print area.
    """

    def __init__(self) -> None:
        self._sheet = Sheet(QUESTIONS, list(_WIDTHS), landscape=True)
        self._column_rows: list[int] = []

    def add_summary(self, summary: str, *, is_settled: bool) -> None:
        """Add the summary, in green if all is settled, and then the instructions."""
        style = (
            theme.GOOD if is_settled else theme.CAUTION.copy_with(bold=True, size=theme.GOOD.size)
        )
        self._sheet.add_text(summary, style)
        self._sheet.add_text(_INSTRUCTIONS, theme.MUTED)

    def start_table(self, heading: str, headers: Sequence[str]) -> None:
        """Add a blank row, a heading and a header row."""
        self._sheet.add()
        self._sheet.add([StyledCell(heading, theme.HEADING)], theme.HEADER_HEIGHT)
        self._sheet.add(theme.header_cells(headers), theme.HEADER_HEIGHT)

    def add_column_reading(self, header: str, read_as: str, examples: str, key: str) -> None:
        """Add a row that says how one column of the input was read."""
        self._column_rows.append(len(self._sheet.rows))
        self.add_answer_row(header, read_as, examples, key)

    def add_question(self, question: Question, answer: str | None) -> None:
        """Add a row with a question, any answer, and a drop-down of its choices."""
        number, choices = len(self._sheet.rows), list(question.choices.values())
        where = question.place + (
            f". You may also type {question.or_else}." if question.or_else else ""
        )
        shown = answer and question.choices.get(answer, answer)
        choices = list(dict.fromkeys([shown, *choices])) if shown else choices
        key = question.flag_value(answer) if answer else question.key
        self.add_answer_row(question.text, shown, where.strip(), f"{ASKED}: {key}", choices)
        source = Area(number, KEY_COLUMN + 1, number, KEY_COLUMN + len(choices))
        self._sheet.drop_downs.append(DropDown(Area(number, 1, number, 1), source.address("$")))

    def add_answer_row(
        self, subject: str, answer: str | None, remark: str, key: str, choices: Sequence[str] = ()
    ) -> None:
        """Add a row with a subject, a cell to answer in, and a remark.

        After them, in small print, come `key`, by which the answer is read back, and any choices.
        """
        styles = (style.copy_with(wrap=True) for style in (theme.PLAIN, theme.INPUT, theme.MUTED))
        cells = list(map(StyledCell, (subject, answer, remark or None), styles))
        texts = zip((subject, max([answer or "", *choices], key=len), remark), _WIDTHS, strict=True)
        height = max(text_height(text, width, theme.PLAIN) for text, width in texts)
        self._sheet.add(
            [*cells, *(StyledCell(text, _SMALL_PRINT) for text in (key, *choices))], height
        )

    def add_problem(self, place: str, message: str) -> None:
        """Add a row that says where a problem is and what to mend."""
        self._sheet.add_text(message, theme.PLAIN, after=[StyledCell(place, theme.STRONG)])

    def finish(self) -> Sheet:
        """Set the print area, add the drop-down for column readings, and return the sheet."""
        sheet, last = self._sheet, len(self._sheet.rows) - 1
        sheet.print_area = Area(0, 0, last, len(_WIDTHS) - 1)
        if rows := self._column_rows:
            sheet.rows[0] += (StyledCell(text, _SMALL_PRINT) for text in (None, *READ_AS))
            source = Area(0, KEY_COLUMN + 1, 0, KEY_COLUMN + len(READ_AS))
            sheet.drop_downs.append(DropDown(Area(rows[0], 1, rows[-1], 1), source.address("$")))
        sheet.widths += [24.0] * (max(map(len, sheet.rows)) - len(_WIDTHS))
        return sheet
