"""Axis Bank."""

from pfetl_assets.sources.statements.institution import Institution

INSTITUTION = Institution(
    "Axis",
    "axis",
    "UTIB",
    signatures=(
        ("bank", ("Tran Date", "PARTICULARS", "DR", "CR", "BAL")),
        ("bank", ("Tran Date", "Particulars", "Debit", "Credit", "Init. Br")),
    ),
)
