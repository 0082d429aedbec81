"""Both stores, the settings and the contracts as one file, and back again."""
