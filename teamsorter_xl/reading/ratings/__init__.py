"""Read the players' ratings: which columns hold them, and what each cell means.

Start with `ratings.read_ratings`. `columns` chooses the rating columns, `words` turns levels such
as Beginner into numbers, and `slips` asks about ratings that look mistyped.
"""
