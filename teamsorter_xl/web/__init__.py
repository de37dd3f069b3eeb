"""The page and the API: `teamsorter serve`."""
