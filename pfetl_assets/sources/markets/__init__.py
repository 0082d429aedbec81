"""Market data that is not a plain table: AMFI, JSON, and the replies that providers gave."""
