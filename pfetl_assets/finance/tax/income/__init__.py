"""The whole income tax of a person and a year: its evidence, its computation and its tables."""
