"""The players' ratings: which columns hold them, and what each cell means."""
