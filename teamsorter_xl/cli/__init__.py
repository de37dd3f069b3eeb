"""Provide the `teamsorter` command.

`arguments.py` defines the subcommands, and names the module and function that carry out each. Those
functions take the parsed options and return the exit code. `files.py` runs the jobs, and
`season.py` works on a season that exists already. Start with `main` in `main.py`.
"""
