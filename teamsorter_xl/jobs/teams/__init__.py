"""Sort Teams and Update Teams."""
