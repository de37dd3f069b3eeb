"""Read lists of players that were pasted from a chat.

Start with `roster_list`, which makes a roster of such a list, or with `tonight`, which matches a
list to an existing roster to say who is here. Both take each line apart with `lines`, and use
`answers` to judge what is said beside a name.
"""
