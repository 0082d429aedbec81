"""What a narration says an entry was. The user's rules come first, and the first match wins."""

from collections.abc import Sequence

import polars as pl

from pfetl_assets.settings.banks import NarrationRule

BROKERS, SCHEMES = "Sent to brokers", "Sent to deposits and schemes"
CARD_BILL = "Credit card / Card bill"
REFUND = r"refund|reversal|reversed|rev|cashback|chargeback|returned"
# Whole words; then income, expense or transfer; then the category, or the account.
DEFAULTS = (
    (
        r"credit ?card|cc ?(payment|pymt|bill|autopay)|card (payment|bill)|cred(\.club| club)?|sbi ?card|amex",
        "expense",
        CARD_BILL,
    ),
    (r"salary|sal|payroll|stipend", "income", "Salary"),
    (r"interest|int\.? ?(pd|paid|cr|credit)|sb int", "income", "Interest"),
    (r"dividend|div|fnldiv|intdiv|idcw", "income", "Dividends"),
    (r"(it|itd|tax) ?refund|itdtax", "income", "Tax refund"),
    (
        r"zerodha\w*|groww\w*|nextbillion|upstox|rksv|kuvera|indmoney|finzoom|vested|angel ?one|broking|securities",
        "transfer",
        BROKERS,
    ),
    (
        r"iccl|indian ?clearing|nse ?clearing|bse ?(ltd|limited|star\w*)|mutual ?funds?|mf|sip|cams|kfin\w*",
        "transfer",
        BROKERS,
    ),
    (r"fd|(fixed|term|recurring) deposit|sweep|ppf|nps|sukanya", "transfer", SCHEMES),
    (r"^rd|to rd|rd[- /]*(inst\w*|a/c|booked|closure)", "transfer", SCHEMES),  # elsewhere RD is a road
    (r"advance tax|self.assessment|tds|cbdt|income tax", "expense", "Taxes / Advance tax and TDS"),
    (r"atm|atw|nwd|cash (withdrawal|wdl)", "expense", "Cash / Withdrawals"),
    (r"emi|loan", "expense", "Loans / EMI"),
    (r"rent|nobroker", "expense", "Housing / Rent"),
    (r"maintenance|society|mygate", "expense", "Housing / Maintenance"),
    (
        r"electricity|bescom|mseb|msedcl|tneb|bses|tata power|water|gas|indane",
        "expense",
        "Utilities / Power, water and gas",
    ),
    (r"airtel|jio|vodafone|bsnl|broadband|fibernet|recharge", "expense", "Utilities / Phone and internet"),
    (
        r"bigbasket|blinkit|zepto|instamart|dmart|jiomart|grocer\w*|supermarket|kirana|milk",
        "expense",
        "Food / Groceries",
    ),
    (r"swiggy\w*|zomato\w*|restaurant|cafe|dominos|mcdonalds?|starbucks|kfc", "expense", "Food / Eating out"),
    (r"petrol\w*|fuel|hpcl|bpcl|iocl|indian oil", "expense", "Transport / Fuel"),
    (r"uber\w*|ola|rapido|metro|fastag|parking", "expense", "Transport / Rides and tolls"),
    (r"irctc|makemytrip|goibibo|cleartrip|indigo|air india|redbus|airbnb|hotel", "expense", "Travel"),
    (r"pharmacy|pharmeasy|1mg|apollo|hospital|clinic|medical\w*|diagnostics?", "expense", "Health"),
    (r"insurance|lic|policybazaar", "expense", "Insurance"),
    (r"school|college|university|tuition", "expense", "Education"),
    (r"netflix|spotify|hotstar|bookmyshow|pvr|youtube", "expense", "Entertainment"),
    (r"amazon\w*|flipkart\w*|myntra|ajio|nykaa|meesho|ikea|croma", "expense", "Shopping"),
    (r"charges|chrgs|chgs?|fees?|gst|interest", "expense", "Bank charges"),
)


def says(pattern: str) -> pl.Expr:
    """Banks run words and numbers together, so only letters join a word. A few between digits are an id."""
    text = pl.col("narration").str.to_lowercase().str.replace_all(r"[0-9]([a-z]{1,3}[0-9]+)+", "0")
    return text.str.contains(rf"(^|[^a-z])({pattern})($|[^a-z])").fill_null(False)


def with_meaning(rows: pl.DataFrame, rules: Sequence[NarrationRule]) -> pl.DataFrame:
    """Adds `meaning` (income, expense or transfer), its `target`, and the `rule`; all null if none matches."""
    is_in = pl.col("amount") > 0
    choices = [_by_rule(rule) for rule in rules]
    fits = {
        "income": is_in & (pl.col("kind") == "bank"),
        "expense": ~is_in | says(REFUND) | (pl.col("kind") == "card"),
        "transfer": pl.col("kind") == "bank",
    }
    choices += [
        pl.when(says(words), fits[kind]).then(_meaning(pl.lit(kind), target, "default"))
        for words, kind, target in DEFAULTS
    ]
    return rows.with_columns(found=pl.coalesce(choices)).unnest("found")


def _by_rule(rule: NarrationRule) -> pl.Expr:
    usual = pl.when(pl.col("amount") > 0, kind="bank").then(pl.lit("income")).otherwise(pl.lit("expense"))
    stated = "transfer" if rule.transfer_to else rule.kind
    matches = pl.col("narration").str.to_lowercase().str.contains(rule.contains.lower(), literal=True)
    kind = pl.lit(stated) if stated else usual
    return pl.when(matches).then(_meaning(kind, rule.transfer_to or rule.category, "settings"))


def _meaning(kind: pl.Expr, target: str | None, rule: str) -> pl.Expr:
    return pl.struct(meaning=kind, target=pl.lit(target), rule=pl.lit(rule))
