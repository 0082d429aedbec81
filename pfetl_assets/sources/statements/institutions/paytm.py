"""Paytm's wallet, which keeps a second purse for tolls."""

from pfetl_assets.sources.statements.institution import Institution

INSTITUTION = Institution(
    "Paytm",
    "paytm",
    "PYTM",
    signatures=(("wallet", ("Activity", "Source/Destination", "Wallet Txn ID")),),
    internal=r"money moved across",
)
