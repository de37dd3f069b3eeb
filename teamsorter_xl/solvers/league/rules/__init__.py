"""Define the kinds of rule that league teams can be held to, one kind to a file.

Start at `rule.py`, whose base classes say what each kind has to answer. `units.py`, `offers.py` and
`assignment_variables.py` hold the data that the engines pass to a rule. A player is a position in a
division's list of players, and teams are numbered from zero.
"""
