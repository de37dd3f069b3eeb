"""Find, open and save the workbook that holds a season, without Excel.

Start with `headless.run_on_file`, which runs a job on a file, and `season_file.apply_to_season`,
which loads, changes and saves a season. `locating.py` decides which workbook has the season,
`opening.py` reads any supported file, and `saving.py` writes safely. `xlsx/` edits a workbook's zip
package, and `share/` and `calendars.py` write the files that are sent out.
"""
