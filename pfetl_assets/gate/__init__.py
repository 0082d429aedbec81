"""Casts, rules and row accounting between a producer and its table."""
