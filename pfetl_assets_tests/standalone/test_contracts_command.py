import json
from importlib.resources import files
from pathlib import Path

import duckdb
import jsonschema
import pytest
import yaml

from pfetl_assets.datasets.loading import lone_contract
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets.registry.odcs import odcs_document
from pfetl_assets_tests.standalone.loans import pfetl, put

STANDARD = jsonschema.Draft201909Validator(
    json.loads((files("open_data_contract_standard") / "schema.json").read_bytes())
)
LENDERS = """
dataset: lenders
layer: bronze
source: {path: lenders/*.csv, load_mode: incremental, watermark_field: changed}
primary_key: [lender]
model: {fields: [{name: lender}, {name: city}, {name: changed, type: timestamp}]}
quality: {dataset_rules: [{unique: city}]}
materialization: {strategy: scd2, scd2: {timestamp_field: changed}}
"""
LOANS = """
version: 2.1.0
dataset: loans
layer: silver
domain: debt
owner: household
grain: One loan
description: Loans against gold
inputs: [bronze.lenders]
primary_key: [lender, id]
model:
  fields:
    - {name: id, type: long}
    - {name: lender, description: Who lent}
    - {name: months, type: int, required: true}
    - {name: grams, type: double}
    - {name: amount, type: "decimal(12,2)", additivity: additive}
    - {name: is_open, type: boolean}
    - {name: taken, type: date}
    - {name: changed, type: timestamp}
transformations:
  - sql: SELECT * FROM lenders
  - rename: {Weight: grams}
  - trim: lender
  - lower: lender
  - cast: {months: int}
  - filter: id > 0
  - deduplicate: {on: [lender, id], sort_by: changed}
  - derive: {field: rate, sql: amount / grams}
  - lookup: {field: city, table: bronze.lenders, on: lender}
quality:
  row_rules:
    - {not_null: amount, category: completeness}
    - {regex_match: {field: lender, pattern: "^[a-z]+$"}, category: validity}
    - {range: {field: months, min: 0, max: 36}, category: correctness}
    - {range: {field: taken, min: 2020-01-01}, category: accuracy, severity: warn}
    - {accepted_values: {field: months, values: [6, 12]}, category: consistency}
    - {references: {field: lender, table: bronze.lenders}, category: integrity}
    - {name: positive, sql: amount > 0, severity: block}
    - {name: unpublished, sql: remark IS NULL}
  dataset_rules:
    - {unique: [id, taken], category: uniqueness}
    - null_ratio: {field: grams, max: 0.07}
    - row_count: {min: 1, max: 3}
    - {name: some, row_count: {min: 0}}
    - {freshness: {field: changed, max_age: 30d}, category: timeliness}
    - {name: small, sql: sum(amount) < 5}
materialization: {strategy: merge}
server: {path: loans.parquet}
environments: {dev: {path: dev.csv}}
lineage: true
"""


@pytest.fixture
def loans():
    return odcs_document(lone_contract(Path(put("loans.yaml", LOANS))))


def rules_of(document):
    (table,) = document["schema"]
    return {rule["name"]: rule for part in (table, *table["properties"]) for rule in part.get("quality", ())}


def shape_of(field):
    """The schema is slow on each field, and of these three asks only their type. So each shape is tried once."""
    return repr({k: type(v) if k in ("name", "description", "physicalType") else v for k, v in field.items()})


def test_without_a_home_it_lists_pfetls_tables(folder):
    listed = json.loads(pfetl("contracts", "--json").stdout)
    assert [row["table"] for row in listed] == [contract.table for contract in shipped_registry()]
    assert not list(folder.iterdir())


def test_a_fault_exits_2_and_names_file_and_key():
    put("data/contracts/bronze/lenders.yaml", LENDERS + "grian: x\n")
    said = pfetl("contracts", "--odcs", "out", status=2).stderr
    assert "lenders.yaml" in said
    assert "grian" in said
    assert not Path("out").exists()


def test_every_exported_file_meets_the_standard():
    put("data/contracts/bronze/lenders.yaml", LENDERS), put("data/contracts/silver/loans.yaml", LOANS)
    assert "silver.loans" in pfetl("contracts", "--odcs", "out").stdout
    exported = list(Path("out").iterdir())
    assert len(exported) == len(shipped_registry()) + 2
    seen = set()
    for file in exported:
        document = yaml.load(file.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        (table,) = document["schema"]
        shapes = {shape_of(field): field for field in table["properties"]}
        table["properties"] = [field for shape, field in shapes.items() if shape not in seen]
        seen |= shapes.keys()
        STANDARD.validate(document)


def test_the_standard_can_be_failed(loans):
    rules_of(loans)["lender_regex_match"]["dimension"] = "validity"
    assert not STANDARD.is_valid(loans)


def test_fields_and_rules_keep_their_meaning(loans):
    fields, rules = {field["name"]: field for field in loans["schema"][0]["properties"]}, rules_of(loans)
    assert [name for name, field in fields.items() if field["required"]] == ["id", "lender", "months"]
    assert [fields[name]["primaryKeyPosition"] for name in ("lender", "id")] == [1, 2]
    assert (fields["amount"]["logicalType"], fields["amount"]["physicalType"]) == ("number", "DECIMAL(12,2)")
    assert fields["lender"]["relationships"] == [{"to": "bronze.lenders.lender"}]
    assert len(rules) == 14
    assert rules["months_accepted_values"]["arguments"] == {"validValues": [6, 12]}
    assert rules["grams_null_ratio"]["mustBeLessOrEqualTo"] == 7
    assert rules["some"]["mustBeGreaterOrEqualTo"] == 0
    assert rules["taken_range"]["severity"] == "warning"
    assert rules["unpublished"]["implementation"]["sql"] == "remark IS NULL"


def test_exported_queries_count_what_the_gate_would(loans):
    table = """(VALUES (0, 5, DATE '2020-01-01'), (37, NULL, DATE '2019-12-31'), (NULL, 0, NULL))
        AS loans(months, amount, taken)"""
    queries = {name: rule["query"] for name, rule in rules_of(loans).items() if rule["type"] == "sql"}
    found = {
        name: duckdb.sql(query.replace("{object}", table)).fetchall()[0][0] for name, query in queries.items()
    }
    assert found == {"months_range": 1, "taken_range": 1, "positive": 2, "row_count": 1, "small": 0}
