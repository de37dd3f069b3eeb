"""The kinds of rule, one to a file. Start at `rule.py`, which says what a kind has to answer.

Players are positions in a division's list of players, and teams are numbered from zero.
"""
