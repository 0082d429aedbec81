"""A PDF as a grid: its words with their places, then its lines, then the rows and columns of its table."""
