"""The lists of players: who is who on them, and how a newer one is merged in."""
