"""The table on a sheet, and what each of its columns is."""
