"""The SQLite control plane: original bytes and history, the authority on both."""
