"""Both stores, the settings and the contracts as one file, and back again; and forgetting, which looks in them."""
