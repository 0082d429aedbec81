"""Splits, bonuses, mergers and demergers, from the user's lines and NSE's list."""
