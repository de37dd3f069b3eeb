"""The files that are sent out."""
