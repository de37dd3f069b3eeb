"""Make and update the schedule of a doubles season.

Start with `job.read`, which turns the Availability sheet into a request for the solver.
`replanning.py` and `edits.py` decide what an update keeps, `sharing.py` prepares what is sent to
the players, and `fill_dates.py` lays out the Availability sheet.
"""
