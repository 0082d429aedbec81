"""Reads the statement of any bank, card, wallet or payment app, in a layout that nobody has described.

A statement carries its own proof. `columns` proposes what its columns may mean, from their headings and values;
`entries` reads the rows that way; `proof` holds them to the running balance and the stated totals; and `reader` keeps
the one reading that holds, or refuses. `institutions` has what little is particular to one of them.
"""
