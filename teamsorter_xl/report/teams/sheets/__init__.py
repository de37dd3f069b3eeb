"""Draw the sheets that go with Teams, and the formulas by which they follow its edits.

Meta (with its chart in `dots.py`), All Solutions, Handout and Team Names each have a module.
`workings.py` writes the hidden sheet of formulas. Start with `live.py`, which gives the other
sheets each cell as a formula or as a value.
"""
