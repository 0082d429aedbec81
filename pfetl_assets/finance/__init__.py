"""Producers: pure functions from frames to a frame."""
