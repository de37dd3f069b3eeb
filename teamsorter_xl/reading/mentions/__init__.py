"""Find the other players who are named in a request, a remark or a note.

Start with `name_matching.NameIndex`, which says which player a typed name means. `remarks` finds
names in sentences. `other_players` asks about columns that name players, and `loose_notes` about
notes in rows of their own.
"""
