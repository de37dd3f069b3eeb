"""Files, without Excel: read them, and graft result sheets into them."""
