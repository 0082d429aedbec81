"""Decisions: what to sell for tax, what to wait for, and how to rebalance."""
