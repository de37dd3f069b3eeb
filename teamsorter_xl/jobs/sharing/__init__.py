"""Share, and the guard that keeps ratings out of what is sent."""
