"""Which instrument a row speaks of, and what kind of instrument that is."""
