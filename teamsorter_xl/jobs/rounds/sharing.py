"""The rounds as a page for each, the players' cards, and a chat message."""

from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report.documents import Card, Mailing, Page, today_in_words
from teamsorter_xl.report.rounds.table import Lineup, cards_of


def rounds_parcel(rounds: dict[str, Lineup], title: str, findings: Findings) -> Mailing:
    today = today_in_words()
    blocks = (
        "\n".join([f"Round {n}", *(f"- {team}: {', '.join(names)}" for team, names in own.items())])
        for n, own in rounds.items()
    )
    text = "\n\n".join([f"{title}, {today}", *blocks]) + "\n"
    parcel = Mailing(findings, text, ("Rounds for the chat",))
    parcel.pdfs["Rounds",] = [
        Page(f"{title}: round {n}", [today], [Card(*team) for team in own.items()])
        for n, own in rounds.items()
    ]
    parcel.pdfs["Cards",] = [Page(title, [today], [Card(*card) for card in cards_of(rounds)])]
    return parcel
