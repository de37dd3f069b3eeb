"""From a grid of cells to a request. Every problem found carries its cell."""
