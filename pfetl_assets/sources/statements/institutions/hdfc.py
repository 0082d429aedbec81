"""HDFC Bank. Its delimited file has no title at all."""

from pfetl_assets.sources.statements.institution import Institution

INSTITUTION = Institution(
    "HDFC",
    "hdfc",
    "HDFC",
    signatures=(
        ("bank", ("Date", "Narration", "Withdrawal Amt.", "Deposit Amt.", "Closing Balance")),
        ("bank", ("Date", "Narration", "Debit Amount", "Credit Amount", "Closing Balance")),
    ),
)
