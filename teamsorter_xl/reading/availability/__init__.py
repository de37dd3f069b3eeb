"""Who can come when."""
