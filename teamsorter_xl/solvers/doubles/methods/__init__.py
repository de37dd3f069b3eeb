"""The methods that fill, share and arrange the courts. `doubles/search.py` runs them in turn."""
