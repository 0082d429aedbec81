"""Statements, ledgers and stated balances, typed and each counted once, ready to be booked."""
