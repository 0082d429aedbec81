"""The consolidated account statement of mutual funds, from either registrar."""

REGISTRARS = ("CAMS", "KFintech")
UNCLAIMED = "UNCLAIMED:"  # with its folio, this stands for the ISIN of an unclaimed-amounts scheme
