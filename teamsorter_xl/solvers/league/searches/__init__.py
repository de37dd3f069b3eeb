"""The engines that look for good teams, and prove nothing.

Start at `trading.py`, the step that most of them take, and then `annealing.py`.
"""
