"""Define every setting, and read its value from a flag or the Settings sheet.

Start in `definitions.py`, which has a class of settings for each job. `read_settings` in `sheet.py`
fills one in. The kinds of value are in `kinds.py`, `calendar_kinds.py` and `fixture_kinds.py`, and
`advice.py` tells an organiser how to change a setting.
"""
