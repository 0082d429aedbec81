"""Contracts: the only declaration of each table."""
