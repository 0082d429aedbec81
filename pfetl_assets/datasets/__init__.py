"""The user's own contracts: in a home, where they join pfetl's tables, and alone, for `pfetl gate`."""
