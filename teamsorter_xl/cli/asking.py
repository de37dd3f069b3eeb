"""Put a question to somebody at a terminal."""

import sys
from string import ascii_lowercase

from teamsorter_xl.reading.questions import Question


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: Question) -> str | None:
    """None if they give up. Enter takes the first choice."""
    choices = dict(zip(ascii_lowercase, question.choices, strict=False))  # a number may be a rating
    print(
        f"\n{question.place}: {question.text}" if question.place else f"\n{question.text}",
        file=sys.stderr,
    )
    for letter, answer in choices.items():
        print(f"  {letter}. {question.choices[answer]}", file=sys.stderr)
    other = f", or {question.or_else}" if question.or_else else ""
    while True:
        print(f"Type a letter{other} [a]: ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return None
        typed = line.strip() or "a"
        if typed.lower() in choices or question.or_else:
            return choices.get(typed.lower(), typed)
