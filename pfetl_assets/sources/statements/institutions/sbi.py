"""State Bank of India, and SBI Card."""

from pfetl_assets.sources.statements.institution import Institution

INSTITUTION = Institution(
    "SBI",
    "state bank of india|sbi",
    "SBIN",
    signatures=(("bank", ("Ref No./Cheque No.", "Debit", "Credit", "Balance")),),
)
