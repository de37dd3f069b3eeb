"""Make Schedule, for a doubles season."""
