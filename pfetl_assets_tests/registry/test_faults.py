import pytest

from pfetl_assets.errors import UsageError
from pfetl_assets_tests.registry.folder import ABSENT, ORDERS, SOUND, TOTALS, TRADES, load, producer, text_of


def refusal(folder, changes):
    with pytest.raises(UsageError) as raised:
        load(folder, changes)
    return str(raised.value)


def fields(*declared):
    return {"model": {"fields": list(declared)}}


def row_rules(*rules):
    return {"quality": {"row_rules": list(rules)}}


def dataset_rules(*rules):
    return {"quality": {"dataset_rules": list(rules)}}


FAULTS = {
    "broken YAML": ("dataset: [", "not valid YAML"),
    "impossible date": ("dataset: x\nowner: 2024-02-30", "not valid YAML"),
    "empty file": ("", "a contract is a mapping"),
    "repeated key": ("dataset: x\ngrain: a\ngrain: b", "line 3: `grain` is given twice"),
    "empty key": ({"grain": None}, "`grain` is empty"),
    "empty nested key": ({"quarantine": {"max_ratio": ""}}, "`quarantine.max_ratio` is empty"),
    "empty key in a list": ({"transformations": [{"filter": ""}]}, "`transformations.0.filter` is empty"),
    "unknown key": ({"gran": "x"}, 'unknown key `gran`. Did you mean "grain"?'),
    "unknown field key": (fields({"name": "a", "requierd": True}), "model.fields.0: unknown key `requierd`"),
    "no dataset": ({"dataset": ABSENT}, "dataset: Field required"),
    "no grain": ({"grain": ABSENT}, "`grain` is missing"),
    "no order": ({"publication_order": ABSENT}, "`publication_order` is missing"),
    "no fields": ({"model": ABSENT}, "`model.fields` is missing"),
    "no producer": ({"external_logic": ABSENT}, "`external_logic` is missing"),
    "dataset that is not a name": ({"dataset": "my trades"}, "dataset: String should match"),
    "version that is not x.y.z": ({"version": "1"}, "version: String should match"),
    "outside its layer": ({"layer": "gold"}, "a gold table is outside its layer"),
    "unknown type": (fields({"name": "a", "type": "float"}), "`float` is not a type"),
    "scale above precision": (fields({"name": "a", "type": "decimal(2,3)"}), "is not a type"),
    "precision above 38": (fields({"name": "a", "type": "decimal(39,2)"}), "is not a type"),
    "repeated field": (fields({"name": "a"}, {"name": "A"}), "the field `a` is declared twice"),
    "missing field list": ({"include": "trade"}, "fields/trade.yaml is missing"),
    "undeclared key": ({"primary_key": "id"}, "`id` is used in a key or rule"),
    "rule on an undeclared field": (row_rules({"not_null": "id"}), "`id` is used in a key or rule"),
    "repeated rule": (
        row_rules({"not_null": "isin"}, {"not_null": "isin"}),
        "`isin_not_null` is declared twice",
    ),
    "rule of no kind": (row_rules({"name": "x"}), "give exactly one of"),
    "rule of two kinds": (row_rules({"name": "x", "not_null": "isin", "sql": "true"}), "give exactly one of"),
    "nameless SQL": (row_rules({"sql": "amount > 0"}), "needs a name"),
    "range without bounds": (row_rules({"range": {"field": "amount"}}), "give min, max or both"),
    "pattern on a number": (
        row_rules({"regex_match": {"field": "amount", "pattern": "1"}}),
        "compares a decimal field with '1'",
    ),
    "quoted bound": (row_rules({"range": {"field": "amount", "min": "0"}}), "a decimal field with '0'"),
    "unquoted yes": (
        row_rules({"accepted_values": {"field": "isin", "values": ["maybe", True]}}),
        "a string field with True",
    ),
    "unknown severity": (row_rules({"not_null": "isin", "severity": "fatal"}), "not 'fatal'"),
    "unique on nothing": (dataset_rules({"unique": []}), "dataset_rules.0.unique"),
    "row count in words": (dataset_rules({"row_count": {"min": "five"}}), "row_count.min"),
    "ratio above one": ({"quarantine": {"max_ratio": 10}}, "quarantine.max_ratio"),
    "unknown input": ({"inputs": ["bronze.r_Order"]}, 'is unknown. Did you mean "bronze.r_Orders"?'),
    "later input": ({"publication_order": 5}, "is published later. Set publication_order above 10"),
    "itself as input": ({"inputs": ["bronze.r_Orders", "silver.f_Trades"]}, "is published later"),
    "input from a higher layer": ({"inputs": ["bronze.r_Orders", "gold.Totals"]}, "from a higher layer"),
    "unknown parent": (row_rules({"references": {"field": "isin", "table": "silver.d_X"}}), "d_X is unknown"),
    "unknown parent column": (
        row_rules({"references": {"field": "isin", "table": "bronze.r_Orders", "column": "id"}}),
        "bronze.r_Orders has no column `id`",
    ),
    "missing module": ({"external_logic": {"entrypoint": "pfetl_assets.nowhere:f"}}, "does not import"),
    "missing function": ({"external_logic": producer("nothing")}, "does not import"),
    "producer that is no function": ({"external_logic": producer("ORDERS")}, "does not import"),
    "undeclared input": ({"inputs": ABSENT}, "takes `r_orders`, which is not among its inputs"),
}


@pytest.mark.parametrize(("change", "words"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_refused_under_the_name_of_its_file(tmp_path, change, words):
    lines = refusal(tmp_path, {TRADES: change}).splitlines()
    assert any(line.startswith(f"{TRADES}: ") and words in line for line in lines), lines


@pytest.mark.parametrize("key", ["extraction_attribute", "sync_category"])
def test_a_bronze_contract_must_say_what_fills_it(tmp_path, key):
    assert refusal(tmp_path, {ORDERS: {key: ABSENT}}) == f"{ORDERS}: `{key}` is missing."


@pytest.mark.parametrize(
    ("file", "content", "words", "first"),
    [
        ("silver/z.yaml", SOUND[TRADES] | {"dataset": "F_TRADES"}, "dataset `F_TRADES`", TRADES),
        ("silver/z.yaml", SOUND[TRADES] | {"dataset": "Totals"}, "dataset `Totals`", TOTALS),
        ("bronze/z.yaml", SOUND[ORDERS] | {"dataset": "r_Z"}, "extraction_attribute `orders_raw`", ORDERS),
    ],
    ids=["table", "dataset in another layer", "extraction attribute"],
)
def test_a_second_declaration_names_both_files(tmp_path, file, content, words, first):
    assert refusal(tmp_path, {file: content}) == f"{file}: the {words} is already declared in {first}."


def test_a_producer_with_a_syntax_error_is_refused(tmp_path, monkeypatch):
    (tmp_path / "half_written.py").write_text("def trades(:")
    monkeypatch.syspath_prepend(tmp_path)
    message = refusal(tmp_path, {TRADES: {"external_logic": {"entrypoint": "half_written:trades"}}})
    assert message.startswith(f"{TRADES}: the producer half_written:trades does not import")


def test_a_broken_field_list_is_named_beside_the_contract_that_includes_it(tmp_path):
    message = refusal(tmp_path, {TRADES: {"include": "trade"}, "fields/trade.yaml": "- {name"})
    assert message.startswith(f"{TRADES}: include: fields/trade.yaml: not valid YAML")


def test_the_faults_of_every_file_are_reported_together(tmp_path):
    message = refusal(tmp_path, {ORDERS: "[", TRADES: {"gran": "x"}, TOTALS: text_of(TOTALS) + "owner:"})
    assert {line.partition(":")[0] for line in message.splitlines()} == {ORDERS, TRADES, TOTALS}
