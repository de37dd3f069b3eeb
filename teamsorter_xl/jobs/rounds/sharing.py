"""Prepare rounds for sending out: a page for each, the players' cards and a message."""

from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report.documents import Card, Mailing, Page, today_in_words
from teamsorter_xl.report.rounds.table import RoundLineup, player_cards


def rounds_mailing(rounds: dict[str, RoundLineup], title: str, findings: Findings) -> Mailing:
    """Return a chat message, a PDF with a page for each round, and a PDF of players' cards."""
    today = today_in_words()
    blocks = (
        "\n".join(
            [f"Round {n}", *(f"- {team}: {', '.join(names)}" for team, names in lineup.items())]
        )
        for n, lineup in rounds.items()
    )
    text = "\n\n".join([f"{title}, {today}", *blocks]) + "\n"
    mailing = Mailing(findings, text, ("Rounds for the chat",))
    mailing.pdfs["Rounds",] = [
        Page(f"{title}: round {n}", [today], [Card(*team) for team in lineup.items()])
        for n, lineup in rounds.items()
    ]
    mailing.pdfs["Cards",] = [Page(title, [today], [Card(*card) for card in player_cards(rounds)])]
    return mailing
