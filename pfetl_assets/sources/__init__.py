"""Recognising files by their content and reading them as text."""
