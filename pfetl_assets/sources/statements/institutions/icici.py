"""ICICI Bank. Its titles give the holder's name with no label."""

from pfetl_assets.sources.statements.institution import Institution

INSTITUTION = Institution(
    "ICICI",
    "icici",
    "ICIC",
    signatures=(
        ("bank", ("Transaction Date", "Transaction Remarks", "Withdrawal Amount (INR)", "Balance (INR)")),
        ("card", ("Transaction Details", "Reward Point Header", "BillingAmountSign")),
    ),
    holders=(
        r"transactions? list ?- ?(?P<names>.+?) ?(?:\( ?inr ?\))? ?- ?[\dx*]+",
        r"[\dx*]+ ?\( ?inr ?\) ?- ?(?P<names>.+)",
    ),
)
