"""Income and expense categories, with the traits that their names suggest."""

import polars as pl

from pfetl_assets.finance.books.model import built_in_categories, category_path
from pfetl_assets.finance.books.overrides import Judgement, overridden, says
from pfetl_assets.settings import Settings
from pfetl_assets.settings.household import CategorySettings, refuse_unknown

_NO_CLUE = "No name suggests otherwise."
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


def categories(
    w_ledger_categories: pl.DataFrame, f_journal: pl.DataFrame, kind: str, settings: Settings
) -> pl.DataFrame:
    booked = _booked(f_journal)
    names = _in_use(w_ledger_categories, booked, kind).select("category").unique().sort("category")
    return _with_traits(names.with_columns(subcategory="category"), kind, settings)


def subcategories(
    w_ledger_categories: pl.DataFrame, f_journal: pl.DataFrame, kind: str, settings: Settings
) -> pl.DataFrame:
    booked = _booked(f_journal)
    _check_settings(w_ledger_categories, booked, settings)
    return _with_traits(_in_use(w_ledger_categories, booked, kind), kind, settings)


def _booked(journal: pl.DataFrame) -> pl.DataFrame:
    used = journal.drop_nulls("category").select("subcategory", kind="account_kind", category="top_category")
    return used.unique()


def _built_in() -> pl.DataFrame:
    """Settings may name these before any narration has said one."""
    rows = [
        (kind, *category_path(name)) for kind in ("income", "expense") for name in built_in_categories(kind)
    ]
    return pl.DataFrame(rows, ["kind", "category", "subcategory"], orient="row")


def names_of(category: str, subcategory: str) -> tuple[str, ...]:
    """What settings may call a subcategory, from the widest name to the most particular."""
    return category, subcategory, f"{category} / {subcategory}"


def classify(kind: str, category: str, subcategory: str, settings: Settings) -> dict[str, Judgement]:
    names = names_of(category, subcategory)
    judged = {trait: _trait(names[-1], trait, pattern) for trait, pattern in TRAITS[kind].items()}
    if kind == "income":
        heads = [
            Judgement(head, f'A name says "{words}".')
            for head, pattern in TAX_HEADS.items()
            if (words := says(names[-1], pattern))
        ]
        judged["tax_head"] = next(iter(heads), Judgement("other_sources", _NO_CLUE))
        under = heads[1:] if judged["tax_head"].value == "tax_credit" else []
        judged["credit_head"] = next(iter(under), Judgement(None, _NO_CLUE))
    stated = overridden("categories", settings.categories, names)
    return {trait: stated.get(trait, inferred) for trait, inferred in judged.items()}


def _trait(name: str, trait: str, pattern: str) -> Judgement:
    if trait in EXCEPTIONS and (words := says(name, EXCEPTIONS[trait])):
        return Judgement(False, f'A name says "{words}".')
    return (
        Judgement(True, f'A name says "{words}".')
        if (words := says(name, pattern))
        else Judgement(False, _NO_CLUE)
    )


def _check_settings(listed: pl.DataFrame, booked: pl.DataFrame, settings: Settings) -> None:
    """Each name must be a category, and of a kind that has the traits given for it."""
    if not settings.categories:
        return
    pairs = (
        pl.concat(rows.select("kind", "category", "subcategory") for rows in (listed, booked, _built_in()))
        .drop_nulls()
        .unique()
    )
    names = {
        kind: {name for _, *pair in pairs.filter(kind=kind).iter_rows() for name in names_of(*pair)}
        for kind in TRAITS
    }
    refuse_unknown("categories", settings.categories, names["income"] | names["expense"], "category")
    for kind, other in (("income", "expense"), ("expense", "income")):
        only = _traits_of(kind).keys() - _traits_of(other).keys()
        for trait in sorted(only & CategorySettings.model_fields.keys()):
            given = [name for name, entry in settings.categories.items() if getattr(entry, trait) is not None]
            refuse_unknown("categories", given, names[kind], f"{kind} category, which {trait} is for,")


def _in_use(listed: pl.DataFrame, booked: pl.DataFrame, kind: str) -> pl.DataFrame:
    """What the ledgers offer today, and whatever else their entries use. Equal names are one category."""
    is_leaf = (pl.col("category") != pl.col("subcategory")) | (
        pl.col("subcategory").n_unique().over("category") == 1
    )
    offered = listed.filter(kind=kind, is_deleted=False).filter(is_leaf)
    names = pl.concat(rows.select("category", "subcategory") for rows in (offered, booked.filter(kind=kind)))
    return names.unique().sort(pl.all())


def _traits_of(kind: str) -> dict[str, pl.DataType]:
    heads = dict.fromkeys(("tax_head", "credit_head") if kind == "income" else (), pl.String())
    return {**dict.fromkeys(TRAITS[kind], pl.Boolean()), **heads}


def _with_traits(names: pl.DataFrame, kind: str, settings: Settings) -> pl.DataFrame:
    judged = [classify(kind, category, subcategory, settings) for category, subcategory in names.iter_rows()]
    return names.with_columns(
        pl.Series(trait, [each[trait].value for each in judged], dtype)
        for trait, dtype in _traits_of(kind).items()
    )
