"""Other players who are named in a request, a remark or a note."""
