"""Find the table on a sheet, and work out what each of its columns holds.

Start with `table.read_table`, and then `assigning_roles.assign_roles`. `roles` lists the roles that
a column can have. `headers` recognises a role by a column's header, and `contents` by its values.
`undated` asks about availability columns that lack a date.
"""
