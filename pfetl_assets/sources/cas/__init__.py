"""The consolidated account statement of mutual funds, from either registrar."""

REGISTRARS = ("CAMS", "KFintech")
