"""Plan several rounds of teams, with new teammates in each.

Start with `job.read`, which reads the roster as Sort Teams does. `sharing.py` prepares the pages,
cards and message that are sent out.
"""
