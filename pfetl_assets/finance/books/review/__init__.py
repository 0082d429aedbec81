"""The review queue: each guess that matters, and the line or file that would settle it."""
