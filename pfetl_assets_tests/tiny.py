"""A registry with a table or two in each layer, for tests of the machinery and not of the figures.

r_Manual_Trades ─> f_Trades ─> Units
r_Manual_Prices ─> f_Prices ─> Last_Price
"""

import polars as pl

from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets.warehouse.connection import published_run, reading

SHARE = "INEZ00101010"
_BORROWED = ("r_Statements", "r_Manual_Trades", "r_Manual_Prices")
_BORROWED += ("m_File_Registry", "m_Table_Row_Counts", "m_Quarantine", "m_Publication")
_SOURCE_ROW = {"_artifact_id": "string", "_source_row": "long"}


def trades_file(*quantities):
    lines = (f"2025-06-02,{SHARE},buy,{quantity},100\n" for quantity in quantities)
    return {"trades.csv": "date,isin,side,quantity,price\n" + "".join(lines)}


def prices_file(*prices):
    return {"prices.csv": "date,isin,price\n" + "".join(f"2025-06-02,{SHARE},{price}\n" for price in prices)}


def write_report(home):
    """Only the real report's footer."""
    home.reports.mkdir(exist_ok=True)
    with reading(home) as warehouse:
        (home.reports / "report.html").write_text(f"pfetl, run {published_run(warehouse)[:8]}.")
    return home.reports / "report.html"


def trades(r_manual_trades, as_of):
    return r_manual_trades.filter(pl.col("_date") <= as_of)


def prices(r_manual_prices):
    return r_manual_prices


def units(f_trades):
    return f_trades.group_by("isin").agg(pl.col("quantity").sum())


def last_price(f_prices):
    return f_prices.group_by("isin").agg(pl.col("price").last())


def _contract(table, producer, source, **types):
    layer, dataset = table.split(".")
    fields = [{"name": name, "type": type_} for name, type_ in ({"isin": "string"} | types).items()]
    return Contract.model_validate(
        {
            "dataset": dataset,
            "layer": layer,
            "inputs": [source],
            "external_logic": {"entrypoint": f"{__name__}:{producer.__name__}"},
            "model": {"fields": fields},
            "quarantine": {"max_ratio": 0},
        }
    )


TINY = Registry(
    [
        *map(shipped_registry().find, _BORROWED),
        _contract("silver.f_Trades", trades, "bronze.r_Manual_Trades", quantity="long", **_SOURCE_ROW),
        _contract("silver.f_Prices", prices, "bronze.r_Manual_Prices", price="long", **_SOURCE_ROW),
        _contract("gold.Units", units, "silver.f_Trades", quantity="long"),
        _contract("gold.Last_Price", last_price, "silver.f_Prices", price="long"),
    ]
)
