"""The HTML report. It reads published tables, and computes no finance of its own."""
