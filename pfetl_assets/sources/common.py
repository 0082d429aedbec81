"""The common rows that adapters turn Bronze tables into, and the expressions that they share.

An adapter leaves values as text, for the gate to cast, and names only the columns that its source has.
"""

from collections.abc import Iterable, Mapping

import polars as pl

from pfetl_assets.decimals import ZERO, rounded, wide

Bronze = Mapping[str, pl.DataFrame]  # by dataset, such as r_Statements

PROVENANCE = ("_artifact_id", "_source_row")
DATED = (*PROVENANCE, "_date")  # the columns that every adapter passes on
HAND_KEPT = "hand_kept"
CAS = "cas"
PRICE_FILE = "price_file"
DEPOSITORY = "depository"
ACQUISITIONS = ("buy", "vest")
DISPOSALS = ("sell", "buyback", "redemption")
PAYOUTS = ("dividend", "interest", "exempt_dividend", "repayment")
REINVESTED = "reinvested"
# The first that matches wins. Words that undo an order match none, and so are left for the gate.
_SIDES = {
    REINVESTED: r"^(dividend|div|idcw)\W*re-?invest\w*$",
    "dividend": r"^(dividend|div|idcw)( pay ?out| paid)?$",
    "sell": r"^(s|sell|sale|sold|sld|redeem(ed)?|redemption|swp|(switch|stp)\W*out|(swp |sell )?(sale|withdrawal))$",
    "buy": r"^(b|p|buy|bot|bought|subscription|lump ?sum|sip|(switch|stp)\W*in"
    r"|(sip |fresh |additional )?(purchase|investment)( in fund)?)$",
}


def _row(text: str, **others: pl.DataType) -> pl.Schema:
    dated = {"_artifact_id": pl.String(), "_source_row": pl.Int64(), "_date": pl.Date()}
    return pl.Schema(dict.fromkeys(text.split(), pl.String()) | dated | others)


# The contracts of the tables that Bronze `feeds` describe these columns. Rows of one `key` are one event, told by
# several files. `doubt` is a warning for the user, and `_position` orders a day's rows.
ORDER = _row(
    "source account order_id date time side status isin name ticker quantity price amount charges currency fx_rate "
    "amount_inr charges_inr folio to_folio to_isin to_name to_quantity to_account foreign_tax key _quantity_tolerance "
    "doubt",
    _position=pl.Int64(),
    _exchange_day=pl.Date(),
)
DERIVATIVE = _row("source account date time side contract expiry quantity amount charges key")
CASH = _row("source account date kind currency amount foreign_tax description key")
RETIREMENT = _row("account scheme date kind part description amount units nav key", is_from_pay=pl.Boolean())
HOLDING = _row(
    "source account date isin name folio quantity price value category subcategory market currency "
    "acquired_on cost",
    is_external=pl.Boolean(),
    lists_lots=pl.Boolean(),
)
GAIN = _row("date acquired_on isin name term quantity cost gain taxable_gain")
QUOTE = _row("source series date price", is_blank=pl.Boolean())


def stacked(shape: pl.Schema, frames: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """The frames as one. A column that a frame lacks is null."""
    return pl.concat([pl.DataFrame(schema=shape), *frames], how="diagonal_relaxed").select(shape.names())


def code(name: str) -> pl.Expr:
    """An ISIN, ticker or currency as it is compared: in capitals, without spaces."""
    return pl.col(name).str.replace_all(r"\s", "").str.to_uppercase().replace("", None)


def word(name: str) -> pl.Expr:
    return pl.col(name).str.strip_chars().str.to_lowercase()


def side_of(name: str) -> pl.Expr:
    """Any platform's word for a side, as ours. Other text stays as it is."""
    return pl.coalesce(
        *(pl.when(word(name).str.contains(words)).then(pl.lit(side)) for side, words in _SIDES.items()),
        word(name),
    )


def with_reinvested(orders: pl.DataFrame) -> pl.DataFrame:
    """A reinvested dividend is paid and spent at once."""
    paid = orders.filter(side=REINVESTED).with_columns(
        side=pl.lit("dividend"),
        quantity=pl.lit("1"),
        amount=pl.coalesce("amount", as_text(wide("quantity") * wide("price"))),
        price=None,
        key=pl.col("key") + " paid",
    )
    return pl.concat(
        [orders.with_columns(pl.col("side").replace(REINVESTED, "buy")), paid], how="diagonal_relaxed"
    )


def folio_if_several(folio: str, fund: str) -> pl.Expr:
    """Each folio is a queue of its own. A fund's only folio is left unnamed, to join what other files have."""
    number = pl.col(folio).str.replace_all(r"\s", "").str.strip_suffix("/0")
    return pl.when(number.drop_nulls().n_unique().over("_account", fund) > 1).then(number)


def unsigned(name: str) -> pl.Expr:
    return pl.col(name).str.strip_chars_start("-")


def as_text(amount: pl.Expr) -> pl.Expr:
    return rounded(amount).cast(pl.String)


def total_of(*names: str) -> pl.Expr:
    """An empty cell is nothing. A cell that is no number is passed on in the total's place, for the gate."""
    unreadable = (pl.when(wide(name).is_null()).then(name) for name in names)
    return pl.coalesce(*unreadable, as_text(pl.sum_horizontal(wide(name).fill_null(ZERO) for name in names)))


def account_or(default: str) -> pl.Expr:
    return pl.col("_account").fill_null(default)


def first_known(name: str) -> pl.Expr:
    return pl.col(name).drop_nulls().first()


def clock(name: str) -> pl.Expr:
    """The time that follows a date. Midnight is how a spreadsheet writes a date without one."""
    return pl.col(name).str.extract(r" (\d\d:\d\d:\d\d)").replace("00:00:00", None)


def numbered(*values: pl.Expr | str) -> pl.Expr:
    """A key for an order with no id: its values, and its number among the equal rows of its file."""
    parts = [pl.col(value) if isinstance(value, str) else value for value in values]
    text = pl.concat_str([part.fill_null("") for part in parts], separator="|")
    return pl.format("{} #{}", text, pl.col("_source_row").rank("dense").over("_artifact_id", text))
