"""Any table of dated buys and sells, read by its headings and held to its arithmetic."""
