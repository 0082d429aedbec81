"""Instruments, trades, prices, lots and returns."""
