"""Turn results into plain data for sheets, the page and shared documents.

Nothing here does I/O: the file writer and Excel both paint the same `Sheet` (`model.py`), and the
page paints a `Screen` (`screen.py`). A result is stored as a `Record`, which holds a table and a
`View`. Each job's view is in a folder of its own. Start with `View` in `view.py`.
"""
