"""Which prices the holdings need, and which of the published ones are theirs."""
