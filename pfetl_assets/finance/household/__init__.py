"""The ledger: accounts, categories, entries and net worth."""
