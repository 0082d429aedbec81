import re

import duckdb
import polars as pl
import pytest

from pfetl_assets.gate.checks import rule_checks
from pfetl_assets.gate.engines.polars_casts import schema_of
from pfetl_assets.registry.contract import LAYERS, Contract
from pfetl_assets.registry.ddl import create_table, qualified
from pfetl_assets.registry.loading import shipped_registry

BRONZE = """
r_SQLite_ZCategory      zcategory                  sqlite_source          overwrite
r_SQLite_AssetGroup     assetgroup                 sqlite_source          overwrite
r_SQLite_Assets         assets                     sqlite_source          overwrite
r_SQLite_Currency       currency                   sqlite_source          overwrite
r_SQLite_InOutcome      inoutcome                  sqlite_source          overwrite
r_MF_ISIN_Mapping       stg_mf_isin_mapping        mf_isin                overwrite
r_Benchmark_Mapping     stg_benchmark_mapping      benchmark_mapping      overwrite
r_Opening_Balances      raw_opening_balances       opening_balances       overwrite
r_Benchmark_Master      raw_benchmark_master       benchmark_master       overwrite
r_Macro_Parameters      raw_macro_parameters       macro_parameters       overwrite
r_Column_Master         column_master              column_master          overwrite
r_Currency_Mapping      currency_mapping_raw       currency_mapping       overwrite
r_MF_Market_Data        mf_market_data_raw         mf_holdings            append
r_MF_Transactions       mf_transactions_raw        mf_orders              append
r_Stock_Market_Data     stock_market_data_raw      stock_pl               append
r_Stock_Transactions    stock_transactions_raw     stock_orders           append
r_US_Stock_Transactions us_stock_transactions_raw  us_stock_transactions  append
r_US_Stock_Prices       us_stock_market_data_raw   us_stock_market        append
r_Benchmark_Data        benchmark_history_raw      benchmark_history      append
r_Currency_FX_Data      currency_fx_raw            currency_history       append
"""


@pytest.fixture
def database():
    with duckdb.connect() as connection:
        for layer in LAYERS:
            connection.execute(f"CREATE SCHEMA {layer}")
        yield connection


def test_the_twenty_promised_bronze_tables_ship_with_their_modes():
    promised = {tuple(line.split()) for line in BRONZE.strip().splitlines()}
    shipped = {
        (c.dataset, c.extraction_attribute, c.sync_category, c.materialization.strategy)
        for c in shipped_registry().layer("bronze")
    }
    assert len(promised & shipped) == 20, promised - shipped


def test_every_table_is_created_with_the_columns_that_the_gate_gives_it(database):
    for contract in shipped_registry():
        database.execute(create_table(contract))
        created = database.sql(f"FROM {qualified(contract.table)}").pl()
        assert created.schema == schema_of(contract), contract.table


def test_every_shipped_rule_is_sql_that_parses_and_reads_a_column():
    for contract in shipped_registry():
        for check in rule_checks(contract):
            assert pl.sql_expr(check.sql).meta.root_names(), f"{contract.table}: {check.name}"


def test_the_isin_and_tax_type_checks_block():
    checks = shipped_registry()["silver.d_Investment_Master"].named_checks
    assert {"isin_not_null", "tax_type_not_null"} <= {c.label for c in checks if c.severity == "block"}


def test_shorthands_are_decimals_and_odd_names_stay_names(database):
    fields = [{"name": kind, "type": kind} for kind in ("money", "quantity", "price")]
    contract = Contract.model_validate({"dataset": "select", "model": {"fields": fields}})
    database.execute(create_table(contract, [('Qty "net"); --', "VARCHAR")]))
    assert [row[:2] for row in database.execute('DESCRIBE silver."select"').fetchall()] == [
        ("money", "DECIMAL(18,2)"),
        ("quantity", "DECIMAL(24,9)"),
        ("price", "DECIMAL(20,8)"),
        ('Qty "net"); --', "VARCHAR"),
    ]


@pytest.mark.parametrize(
    ("rows", "words"), [("('a', NULL)", "NOT NULL"), ("('a', 'x'), ('a', 'y')", "duplicate key")]
)
def test_the_table_itself_enforces_required_fields_and_its_key(database, rows, words):
    model = {"fields": [{"name": "id"}, {"name": "name", "required": True}]}
    database.execute(
        create_table(Contract.model_validate({"dataset": "t", "primary_key": "id", "model": model}))
    )
    with pytest.raises(duckdb.ConstraintException, match=re.compile(words, re.IGNORECASE)):
        database.execute(f"INSERT INTO silver.t VALUES {rows}")
