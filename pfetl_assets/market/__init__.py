"""Fetches market history. Nothing else in pfetl uses the network."""
