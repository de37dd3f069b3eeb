"""Build the workbook that organisers keep their roster in.

Start with `build.build`. `filling` supplies the cells' contents, `layout` writes the sheets, and
`macros` makes the VBA project from the text in `vba/`.
"""
