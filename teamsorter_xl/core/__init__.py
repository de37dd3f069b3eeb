"""Provide the basics that every other layer uses.

`errors` and `limits` say what is refused, and `models` has the base classes of requests and
results. The solvers use `budget`, which counts their work, and `mip`, which calls `highs`.
`vocabulary` knows the words that are understood in a user's file, `wording` builds pieces of
messages, and `contacts` keeps addresses and phone numbers out of results. Start with `errors` and
`budget`.
"""
