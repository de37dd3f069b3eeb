"""Run the action that the first argument names, and exit with its code."""

import sys
from collections.abc import Callable

from . import installing, start_menu, system

assert sys.platform == "win32"

ACTIONS: dict[str, Callable[[], int]] = {
    "install": lambda: installing.install(system.change_user_path),
    "uninstall": lambda: installing.uninstall(system.change_user_path),
    "new-workbook": lambda: start_menu.new_workbook(system.documents_folder(), system.open_file),
    "page": start_menu.serve_page,
    "doctor": start_menu.run_doctor,
}

raise SystemExit(ACTIONS[sys.argv[1]]())
