"""One set of books: every statement row, ledger entry, trade and stated balance in one journal."""
