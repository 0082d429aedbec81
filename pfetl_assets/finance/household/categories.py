"""Income and expense categories, with the traits that their names suggest."""

import polars as pl

_PAY = r"salary|salaries|wages?|bonus|payroll|stipend|overtime|employer|allowances?"
_BUSINESS = r"business|freelanc\w*|consult\w*|professional|commissions?"
_TAX_PAID = r"tds|tcs|tax deducted|withholding|advance tax|self.assessment"
_GAINS = r"capital (gains?|loss(es)?)|[ls]tcg|(short|long).term (gains?|loss(es)?)"

# A trait holds where its pattern matches whole words of the category's or the subcategory's name.
TRAITS = {
    "income": {
        "is_active": f"{_PAY}|{_BUSINESS}",
        "is_dividend": r"dividends?|idcw",
        "is_interest": r"interest|coupons?",
        "is_non_cash": r"[evp]?pf|nps|provident|accrued|perquisites?|rsus?|esops?|revaluation",
    },
    "expense": {
        "is_core": r"rent|housing|household|maintenance|utilit(y|ies)|bills?|electricity|water|gas|phone"
        r"|internet|food|grocer(y|ies)|milk|vegetables?|transport\w*|fuel|petrol|commute|health\w*|medic\w*"
        r"|hospital|doctor|insurance|education|school\w*|tuition|childcare|emi|loans?|tax(es)?",
        "is_interest": r"interest|finance charges?",
        "is_non_cash": r"depreciation|amorti[sz]ation|write.?offs?|revaluation",
        "is_tax_credit": _TAX_PAID,
    },
}
# These undo a match: eating out is food, and can be given up.
EXCEPTIONS = {
    "is_core": r"eating out|dining|restaurants?|takeaways?|snacks?|alcohol|holidays?|depreciation",
    "is_active": r"interest|dividends?",
}
# The first match wins; income that matches none is `other_sources`.
TAX_HEADS = {
    "tax_credit": _TAX_PAID,
    "exempt": r"exempt|tax.free|ppf|[ev]?pf interest|employer e?pf|reimbursements?|refunds?|cashbacks?",
    "capital_gains": _GAINS,
    "other_sources": r"interest|dividends?",
    "salary": f"{_PAY}|pension",
    "business": _BUSINESS,
    "house_property": r"rent(al)?",
}


def categories(w_ledger_categories: pl.DataFrame, w_movements: pl.DataFrame, kind: str) -> pl.DataFrame:
    names = _in_use(w_ledger_categories, w_movements, kind).select("category").unique().sort("category")
    return _with_traits(names, pl.col("category"), kind)


def subcategories(w_ledger_categories: pl.DataFrame, w_movements: pl.DataFrame, kind: str) -> pl.DataFrame:
    names = _in_use(w_ledger_categories, w_movements, kind)
    return _with_traits(names, pl.concat_str("category", "subcategory", separator=" / "), kind)


def _in_use(listed: pl.DataFrame, movements: pl.DataFrame, kind: str) -> pl.DataFrame:
    """What the ledgers offer today, and whatever else their entries use. Equal names are one category."""
    is_leaf = (pl.col("category") != pl.col("subcategory")) | (
        pl.col("subcategory").n_unique().over("category") == 1
    )
    offered = listed.filter(kind=kind, is_deleted=False).filter(is_leaf)
    names = pl.concat(
        rows.select("category", "subcategory") for rows in (offered, movements.filter(kind=kind))
    )
    return names.unique().sort(pl.all())


def _with_traits(names: pl.DataFrame, text: pl.Expr, kind: str) -> pl.DataFrame:
    def says(pattern: str) -> pl.Expr:
        return text.str.contains(rf"(?i)\b({pattern})\b")

    traits = {
        trait: says(pattern) & ~says(EXCEPTIONS[trait]) if trait in EXCEPTIONS else says(pattern)
        for trait, pattern in TRAITS[kind].items()
    }
    if kind == "income":
        heads = [pl.when(says(pattern)).then(pl.lit(head)) for head, pattern in TAX_HEADS.items()]
        traits["tax_head"] = pl.coalesce(*heads, pl.lit("other_sources"))
        traits["credit_head"] = pl.when(says(_TAX_PAID)).then(pl.coalesce(heads[1:]))
    return names.with_columns(**traits)
