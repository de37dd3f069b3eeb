"""League teams: they keep every rule, and are as even as the rules allow.

Start at `solve.py`, and then `search.py`, which runs the engines in turn. Each folder imports only
from those before it: `rules`, `model`, `searches`, `proofs`, `explanations` and `mixing`.
"""
