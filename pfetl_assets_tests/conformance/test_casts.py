from datetime import UTC, date, datetime
from decimal import Decimal

import polars as pl

BAD = object()
NOON = datetime(2024, 3, 10, 12)
FROM_TEXT = {
    "int": {
        "17": 17,
        "17.0": 17,
        "+17.": 17,
        "-007": -7,
        "\u00a017\u2003": 17,
        "2147483647": 2147483647,
        " ": None,
        **dict.fromkeys(["17.6", "2147483648", "1e2", "१७", "1_000", "1,000", "0x10", "abc", "1 7"], BAD),
    },
    "long": {"-9223372036854775808": -(2**63), "9223372036854775808": BAD, "9" * 50: BAD, "5L": BAD},
    "double": {
        "1.5": 1.5,
        ".5": 0.5,
        "5.": 5.0,
        "-1E3": -1000.0,
        "1e-999": 0.0,
        **dict.fromkeys(["NaN", "inf", "Infinity", "1e999", "1.5d", "1e", "."], BAD),
    },
    "decimal(5,2)": {
        "1.005": Decimal("1.01"),
        "-1.005": Decimal("-1.01"),
        "0.125": Decimal("0.13"),
        "5.": Decimal(5),
        "1.00499999999999999999": Decimal(1),
        "1.5e2": Decimal(150),
        "5e-3": Decimal("0.01"),
        "999.994": Decimal("999.99"),
        "1e-99": Decimal(0),
        "+.5": Decimal("0.5"),
        **dict.fromkeys(["999.995", "1000", "1e3", "1e999", "NaN", "₹5"], BAD),
    },
    "boolean": {"TRUE": True, " y ": True, "1": True, "No": False, "0": False, "2": BAD, "on": BAD},
    "date": {
        **dict.fromkeys(["2024-02-29", "2024-02-29 23:59", "\t2024-02-29T01:02:03.5"], date(2024, 2, 29)),
        **dict.fromkeys(["2024-02-30", "2023-02-29", "2024-2-9", "05-03-24", "2024", "2024-02-29 x"], BAD),
        "1582-10-10": date(1582, 10, 10),
    },
    "timestamp": {
        **dict.fromkeys(["2024-03-10 12:00:00", "2024-03-10T12:00:00Z", "2024-03-10 12:00 UTC"], NOON),
        **dict.fromkeys(["2024-03-10T17:30:00+05:30", "2024-03-10 08:30-0330", "2024-03-11 01:00 +13"], NOON),
        "2024-03-10": datetime(2024, 3, 10),
        "2024-03-10 02:30:00": datetime(2024, 3, 10, 2, 30),  # New York's clocks skipped it
        "2024-03-10 12:00:00.123456789": NOON.replace(microsecond=123456),
        **dict.fromkeys(["2024-03-10 24:00:00", "2024-02-30 10:00:00", "2024-03-10 23:59:60", "now"], BAD),
    },
    "string": {" a ": " a ", "\u3000\n": None, "": None, "NULL": "NULL"},
}
FROM_TYPED = [
    ("int", pl.Float64, {17.0: 17, 17.6: BAD, 3e9: BAD, float("nan"): None, float("inf"): None}),
    ("long", pl.Float64, {1e10: 10**10, 1e30: BAD}),
    ("int", pl.Decimal(5, 2), {Decimal(17): 17, Decimal("17.6"): BAD}),
    ("int", pl.Int64, {5: 5, 2**40: BAD}),
    ("decimal(5,2)", pl.Float64, {1.005: Decimal("1.01"), 1e-5: Decimal(0), 1e10: BAD}),
    ("decimal(5,2)", pl.Decimal(9, 3), {Decimal("0.125"): Decimal("0.13"), Decimal("999.995"): BAD}),
    ("double", pl.Float32, {0.5: 0.5}),
    ("boolean", pl.Int8, {1: True, 2: BAD}),
    ("string", pl.Float64, {1.5: "1.5", 1e10: "10000000000.0", 1e16: "1e+16", 0.0: "0.0"}),
    ("string", pl.Datetime("us"), {NOON: "2024-03-10 12:00:00"}),
    ("date", pl.Datetime("ns"), {NOON: date(2024, 3, 10)}),
    ("date", pl.Int64, {20240310: BAD}),
    ("timestamp", pl.Date, {date(2024, 3, 10): datetime(2024, 3, 10)}),
    ("timestamp", pl.Datetime("us", "Asia/Kolkata"), {NOON.replace(tzinfo=UTC): NOON}),
]


def _outcomes(gate, groups):
    """One column for each group, and one row for each case."""
    cases = [(f"c{n}", raw) for n, (_, _, expected) in enumerate(groups) for raw in expected]
    data = {
        f"c{n}": pl.Series([raw if name == f"c{n}" else None for name, raw in cases], dtype=dtype)
        for n, (_, dtype, _) in enumerate(groups)
    }
    fields = {"row": "long"} | {f"c{n}": kind for n, (kind, _, _) in enumerate(groups)}
    result = gate(fields, {"row": range(len(cases))} | data)
    found = {name: {} for name in data}
    for place, row in enumerate(result.good["row"]):
        name, raw = cases[row]
        found[name][raw] = result.good[name][place]
    for place, row in enumerate(result.bad["row"]):
        name, raw = cases[row]
        found[name][raw] = BAD
        assert result.bad[name][place] == raw
    return list(found.values())


def test_text_is_read_by_the_same_forms_and_a_reject_keeps_it(gate):
    groups = [(kind, pl.String, expected) for kind, expected in FROM_TEXT.items()]
    assert _outcomes(gate, groups) == list(FROM_TEXT.values())


def test_typed_values_are_converted_only_if_nothing_is_lost(gate):
    assert _outcomes(gate, FROM_TYPED) == [expected for _, _, expected in FROM_TYPED]
