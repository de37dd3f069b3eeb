"""Prepare results for sending out, and keep the ratings out of what is sent.

Start with `mailings.prepare_mailings`. `columns.py` chooses the extra columns that go out with the
teams, and `guard.py` judges whether a column would give the ratings away. For that, `formulas.py`
follows formulas and `odds.py` weighs the values.
"""
