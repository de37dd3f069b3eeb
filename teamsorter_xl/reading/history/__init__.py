"""Read past teams, as `record` writes them or as people paste them.

Start with `occasions.read_history`, which returns each past set of teams in order. It uses
`layouts` to find who was on which team, however the sheet is laid out.
"""
