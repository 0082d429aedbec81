"""The tables that the contracts in a home declare."""
