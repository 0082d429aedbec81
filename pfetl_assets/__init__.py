"""pfetl, a local-first personal finance warehouse.

`pfetl_assets.api` and `pfetl_assets.definitions` are public. Every other module is internal.
"""

__version__ = "0.1.0"
