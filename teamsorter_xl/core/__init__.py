"""What every layer needs: errors, limits, counted work, exact arithmetic and names."""
