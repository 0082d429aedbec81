"""A small registry on disk, and the producers that it names."""

import yaml

from pfetl_assets.registry.loading import load_registry

ORDERS, TRADES, TOTALS = "bronze/r_Orders.yaml", "silver/f_Trades.yaml", "gold/Totals.yaml"
ABSENT = object()


def trades(r_orders):
    return r_orders


def totals(f_trades, as_of, scale=1):
    return {"trades": f_trades, "as_of": as_of, "scale": scale}


def producer(name, **more):
    return {"entrypoint": f"{__name__}:{name}", **more}


def contract(dataset, order, **keys):
    fields = [{"name": "isin"}, {"name": "amount", "type": "money"}]
    return {
        "dataset": dataset,
        "grain": "a row",
        "publication_order": order,
        "model": {"fields": fields},
    } | keys


SOUND = {
    ORDERS: contract("r_Orders", 10, extraction_attribute="orders_raw", sync_category="orders"),
    TRADES: contract("f_Trades", 20, inputs=["bronze.r_Orders"], external_logic=producer("trades")),
    TOTALS: contract("Totals", 30, inputs=["silver.f_Trades"], external_logic=producer("totals")),
}


def load(folder, changes=None):
    """`changes` maps a file to its whole text, or to the keys in which it differs from the sound one."""
    for name, change in (SOUND | (changes or {})).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(change if isinstance(change, str) else text_of(name, change))
    return load_registry(folder)


def text_of(name, change=None):
    keys = SOUND.get(name, {}) | (change or {})
    return yaml.safe_dump({key: value for key, value in keys.items() if value is not ABSENT})
