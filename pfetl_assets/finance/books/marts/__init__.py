"""The tables that are sums over the journal."""
