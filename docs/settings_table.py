"""Bring the table of settings up to date: python docs/settings_table.py"""

from pathlib import Path

from teamsorter_xl.jobs.catalogue import JOBS, settings_of_command
from teamsorter_xl.reading.settings.definitions import (
    DATES,
    SHARING_ONLY,
    settings_of,
)

PAGE = Path(__file__).parent / "reference/look-up-a-setting.md"
MARKER = "<!-- Written by docs/settings_table.py -->\n"


def page() -> str:
    jobs = {job.name: settings_of_command(job) for job in JOBS if not job.stands_in_for}
    jobs["template"] = [setting for setting in settings_of() if setting.section == DATES]
    lines = ["", "| On the sheet | Flag | For | Default | Meaning |", "| --- " * 5 + "|"]
    for setting in settings_of():
        flag = f"{setting.flag} {setting.kind.metavar}".strip().replace("|", r"\|")
        used_by = ", ".join(job for job, settings in jobs.items() if setting in settings)
        used_by = "share" if setting.name in SHARING_ONLY else used_by
        cells = (setting.label, f"`{flag}`", used_by, setting.shown_default, setting.help)
        lines.append(f"| {' | '.join(cells)} |")
    return PAGE.read_text("utf-8").partition(MARKER)[0] + MARKER + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
