"""Times `api.gate` on CSV files of customers, beside a hand-written Polars query that does the same work."""

import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb
import polars as pl

from pfetl_assets import api

CONTRACT = Path(__file__).with_name("customers.yaml")


def write_customers(path, rows):
    """Of each hundred, one is an older duplicate and five break a rule."""
    duckdb.sql(f"""COPY (
        SELECT if(kind = 1, i - 1, i) AS customer_id, 'Person ' || i AS name,
            CASE kind WHEN 10 THEN NULL WHEN 20 THEN 'no-at-sign' ELSE 'p' || i || '@example.org' END AS email,
            CASE kind WHEN 30 THEN '7' WHEN 40 THEN 'old' WHEN 50 THEN '17.6' ELSE (20 + kind)::TEXT END AS age,
            ['ACTIVE', 'INACTIVE'][1 + i % 2] AS status,
            TIMESTAMP '2026-01-01' - to_seconds(i) AS updated_at
        FROM (SELECT range AS i, range % 100 AS kind FROM range({rows})) ORDER BY hash(i)
    ) TO '{path}'""")


def by_hand(path):
    """Deduplicates, casts, judges, splits with reasons and raw values, and checks the two dataset rules."""
    identity, age, email = pl.col("id"), pl.col("years"), pl.col("email")
    faults = {
        "customer_id": identity.is_null(),
        "age type": age.is_null() & pl.col("age").is_not_null(),
        "updated_at type": pl.col("at").is_null() & pl.col("updated_at").is_not_null(),
        "email is empty": email.is_null(),
        "email form": ~email.str.contains(r"^[^@]+@[^@]+\.[^@]+$"),
        "age range": ~age.is_between(18, 120),
        "status": ~pl.col("status").is_in(["ACTIVE", "INACTIVE"]),
    }
    rows = (
        pl.scan_csv(path, infer_schema=False)
        .with_columns(
            id=pl.col("customer_id").cast(pl.Int64, strict=False),
            years=pl.col("age").cast(pl.Int32, strict=False),
            at=pl.col("updated_at").str.to_datetime("%Y-%m-%d %H:%M:%S", strict=False),
        )
        .sort("at", maintain_order=True)
        .filter(identity.is_last_distinct())
        .with_columns(is_bad=pl.any_horizontal(faults.values()).fill_null(False))
        .collect()
    )
    good = rows.filter(~pl.col("is_bad")).select("id", "name", "email", "years", "status", "at")
    reasons = pl.concat_list(pl.when(fails).then(pl.lit(name)) for name, fails in faults.items())
    bad = rows.filter("is_bad").with_columns(errors=reasons.list.drop_nulls())
    assert good["id"].is_unique().all()
    assert rows["email"].null_count() <= rows.height * 0.05
    return good.height, bad.height


def by_gate(path):
    counts = api.gate(CONTRACT, path, "polars").counts
    return counts["good"], counts["quarantined"]


def seconds(function, path, rows):
    function(path.with_name("few.csv"))  # imports are no part of either figure
    started = time.perf_counter()
    assert function(path) == (rows * 94 // 100, rows * 5 // 100)
    return time.perf_counter() - started


def median_seconds(function, path, rows):
    """Each in a new process, or the smaller file would be timed on memory that an earlier round had claimed."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as processes:
        return statistics.median(processes.submit(seconds, function, path, rows).result() for _ in range(5))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_customers(Path(folder, "few.csv"), 1000)
        for rows in (1_000_000, 10_000_000):
            write_customers(path := Path(folder, "customers.csv"), rows)
            gate, hand = (median_seconds(function, path, rows) for function in (by_gate, by_hand))
            print(f"{rows:>10,} rows: gate {gate:.2f} s, by hand {hand:.2f} s, ratio {gate / hand:.2f}")
