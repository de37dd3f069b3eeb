"""A sheet's cells, and the numbers, answers and dates in them."""
