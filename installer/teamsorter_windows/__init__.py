"""Run the actions of the Windows installer and of its Start menu entries.

This package is copied into the installed Python. Start with `__main__.py`, which maps each action's
name to a function in `installing.py` or `start_menu.py`. The calls that work only on Windows are in
`system.py`, so that the rest can be tested anywhere.
"""
