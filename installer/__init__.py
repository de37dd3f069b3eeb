"""Builds the Windows installer. See docs/programmers/build-the-installer.md."""
