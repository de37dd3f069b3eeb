"""Run the organiser's jobs on a season, whichever door the request came through.

Each of `teams`, `rounds`, `fixtures` and `doubles` reads one job's input, calls its solver and
prepares the result for sharing. The modules beside those folders import lists, record teams, undo
steps and start a new season. Start with `job.py`, which defines a job, and then `running.run_job`,
which runs any of the jobs that `catalogue.py` lists.
"""
