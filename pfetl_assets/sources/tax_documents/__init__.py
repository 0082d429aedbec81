"""AIS, Form 26AS and Form 16."""
