"""The methods that find, prove and count splits. `exact/search.py` chooses among them."""
