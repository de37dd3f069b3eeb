"""Build the Windows installer.

Start with `build.py`. It fetches Python and the libraries (`downloads.py`), trims them
(`layout.py`), gathers their licences (`licences.py`) and lists the files to uninstall
(`removal.py`). `teamsorter_windows/` is copied into the installed Python. See
docs/programmers/build-the-installer.md.
"""
