"""An invented household, written in the real export layouts."""
