"""Bank and card statements: as the ledger where there is none, and as a check on it where there is."""
