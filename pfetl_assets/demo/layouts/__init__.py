"""Writers of the real export layouts: a few plain rows in, a file's bytes out.

They know nothing of the simulation, so tests can use them to build any input.
"""
