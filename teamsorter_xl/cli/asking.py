"""Put a question to somebody at a terminal."""

import sys

from teamsorter_xl.reading.questions import Question


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: Question) -> str | None:
    """None if they give up. Enter takes the first choice."""
    choices = {str(number): answer for number, answer in enumerate(question.choices, start=1)}
    print(
        f"\n{question.place}: {question.text}" if question.place else f"\n{question.text}",
        file=sys.stderr,
    )
    for number, answer in choices.items():
        print(f"  {number}. {question.choices[answer]}", file=sys.stderr)
    other = f", or {question.or_else}" if question.or_else else ""
    while True:
        print(f"Type a number{other} [1]: ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return None
        typed = line.strip() or "1"
        if typed in choices or question.or_else:
            return choices.get(typed, typed)
