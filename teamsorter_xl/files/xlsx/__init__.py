"""Read an .xlsx workbook, and add sheets to it without disturbing the rest.

For reading, start with `book.XlsxBook`. For writing, start with `graft.graft`, which puts sheets
into a `package.Package`, the workbook's zip of parts. The other modules each build or edit one kind
of XML: the list of sheets, worksheets, cells, styles and charts.
"""
