"""Bytes as text, and text that a spreadsheet will not run."""

import json
import re

# It begins as a formula does, and is no plain number. RE2 and Java read this pattern as Python does.
_FORMULA = r"^\s*([=@]|[+-]([0-9.]*[^0-9.]|$))"
ESCAPED_FORMULA = r"^'(\s*[=@+-])"


def decoded(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, or else Windows-1252, which is what Excel saves as plain CSV."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(content, [json.detect_encoding(content), "cp1252", "latin-1"]).unicode_markup or ""


def escape_formula(text: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell."""
    return f"'{text}" if re.match(_FORMULA, text) else text


def escape_formula_sql(cell: str) -> str:
    """The same, of a column."""
    return f"CASE WHEN regexp_matches({cell}, '{_FORMULA}') THEN '''' || {cell} ELSE {cell} END"
