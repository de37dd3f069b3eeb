"""An organiser with a phone, in any browser, who finds each control by the words on it."""

import subprocess
from functools import cache
from pathlib import Path

from tests.books import ROOT
from tests.office import missing
from tests.server import eventually

PHONE, SMALL_PHONE = (375, 667), (320, 568)


@cache
def _scripts():
    """Return the source of each script that is run in the page."""
    asking = ["node", "--print", "require.resolve('axe-core/axe.min.js')"]
    try:
        axe = subprocess.check_output(asking, cwd=ROOT, text=True, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        missing("axe-core is needed (npm ci)")
    paths = [Path(axe.strip()), *Path(__file__).parent.glob("*.js")]
    return [path.read_text("utf-8") for path in paths]


class Organiser:
    """Each name is a regular expression for a control's whole name, or for its first line."""

    def __init__(self, tab, address, folder):
        self._tab, self._address, self._folder = tab, address, folder
        self._faults = {}
        tab.resize(*PHONE)
        self._load()

    def _load(self):
        self._tab.go_to(self._address)
        for script in _scripts():
            self._tab.call(f"() => {{ {script}\n}}")

    def _ask(self, function, *arguments):
        return self._tab.call(f"(...given) => {function}(...given)", *arguments)

    def _note(self, place, faults):
        for fault in faults:
            self._faults.setdefault(fault, place)

    def _note_script_errors(self):
        self._note("a script", self._tab.call("() => finding.errors"))

    def assert_nothing_was_wrong(self):
        """Fail with every fault that was noted, each with the first screen on which it was."""
        self._note_script_errors()
        assert not self._faults, "\n".join(f"{at}: {fault}" for fault, at in self._faults.items())

    def reload(self):
        self._ask("finding.settle")
        self._note_script_errors()
        self._load()

    def press(self, name, place=0):
        self._tab.tap(*self._ask("finding.pointOf", name, place))
        self._ask("finding.awaitTheTap")

    def type(self, name, text, place=0):
        """Tap a box, and type over what is in it."""
        self.press(name, place)
        self._tab.call("() => document.activeElement.select()")
        self._tab.type(text)

    def pick(self, name, text, place=0):
        """Choose in a list, or give a date."""
        self._ask("finding.pick", name, place, text)

    def value_of(self, name, place=0):
        return self._ask("finding.valueOf", name, place)

    def see(self, pattern):
        self._ask("finding.see", pattern)

    def cards(self):
        """Return the names on each card of the result."""
        return self._ask("finding.texts", ".tile", ".seat bdi")

    def download(self, name):
        """Press a button, and return the path of the file that the browser then saves."""
        before = set(self._folder.iterdir())
        self.press(name)

        def saved():
            self._ask("finding.settle")  # Playwright hears of a download only during a call
            new = set(self._folder.iterdir()) - before
            is_whole = len(new) == 1 and all(
                path.suffix not in (".part", ".wkdownload") and path.stat().st_size for path in new
            )
            return is_whole and new.pop()

        return eventually(saved)

    def look(self, screen):
        """Check the screen with axe-core, and measure it as it is and at 200% on a small phone.

        A screen with a fault is left as a picture in the test's temporary folder.
        """
        self._ask("finding.settle")
        self._check(screen, self._ask("measuring.axeFaults") + self._ask("measuring.layoutFaults"))
        self._show_on(SMALL_PHONE, text_scale=2)
        self._check(f"{screen} at 200%", self._ask("measuring.layoutFaults"))
        self._show_on(PHONE, text_scale=1)

    def _check(self, screen, faults):
        if faults:
            (self._folder.parent / f"{screen}.png").write_bytes(self._tab.screenshot())
        self._note(screen, faults)

    def _show_on(self, size, text_scale):
        self._tab.resize(*size)
        self._ask("measuring.reachWidth", size[0])
        self._ask("measuring.scaleText", text_scale)
