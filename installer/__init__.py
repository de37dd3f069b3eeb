"""Builds the Windows installer. See docs/build-the-installer.md."""
