"""The user's renames of backup columns, for versions of Money Manager that pfetl does not know."""

import re

import polars as pl

# For each backup table, the columns that pfetl reads, each with the plain name that a rename may use instead.
_READ = {
    "assetgroup": {"uid": "", "acc_group_name": "asset_group", "type": ""},
    "assets": {
        "uid": "",
        "nic_name": "asset_name",
        "group_uid": "asset_group_id",
        "currency_uid": "currency_id",
        "zdata": "is_del",
        "zdata2": "",
    },
    "currency": {"uid": "", "iso": "", "main_iso": "", "is_main_currency": ""},
    "category": {
        "uid": "",
        "name": "category_name",
        "type": "",
        "status": "",
        "p_uid": "category_id",
        "c_is_del": "is_del",
    },
    "inoutcome": {
        "uid": "",
        "do_type": "transaction_type",
        "wdate": "date",
        "zmoney": "base_amount",
        "in_zmoney": "local_amount",
        "amount_account": "",
        "currency_uid": "currency_id",
        "asset_uid": "asset_id",
        "to_asset_uid": "to_asset_id",
        "ctg_uid": "category_id",
        "zcontent": "description",
        "tx_uid_trans": "transfer_uid",
        "is_del": "",
    },
}


def renamed(rows: pl.DataFrame, table: str, r_column_master: pl.DataFrame) -> pl.DataFrame:
    """Fills a column that pfetl reads from the one the user names, in each backup that lacks the former."""
    present = {_bare(name): name for name in rows.columns if not name.startswith("_")}
    known = {
        _bare(name): column for column, plain in _READ[table].items() for name in (column, plain) if name
    }
    renames = r_column_master.select("table_name", "old_column", "new_column").drop_nulls()
    for table_name, old, new in sorted(renames.rows()):
        source, target = present.get(_bare(old)), known.get(_bare(new))
        if _bare(table_name).removeprefix("z") == table and source and target and source != target:
            is_absent = pl.col(target).is_null().all().over("_artifact_id")
            rows = rows.with_columns(pl.when(is_absent).then(source).otherwise(target).alias(target))
    return rows


def _bare(name: str) -> str:
    """`groupUid`, `GROUP_UID` and `group_uid` are one name."""
    return re.sub(r"[\W_]", "", name.lower())
