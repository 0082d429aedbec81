"""The section that says how far the rest can be trusted."""

from datetime import date

from pfetl_assets.report.blocks import Block, Note, Section, Tile, Tiles, day, label, number, table, text
from pfetl_assets.report.published import WARNINGS, Published
from pfetl_assets.wording import grouped


def health(data: Published) -> Section:
    money = data.money
    sources = data.rows(
        "SELECT *, ? - latest AS age FROM m_Source_Freshness ORDER BY latest, kind, account", date.today()
    )
    skipped = data.rows("FROM m_File_Registry WHERE state IN ('REJECTED', 'UNRECOGNISED') AND in_inbox")
    gaps = data.rows("FROM m_Market_Coverage WHERE state IN ('missing', 'failed') ORDER BY days DESC")
    rejected = data.rows("FROM m_Quarantine")
    differences = data.rows("FROM f_Investment_Reconciliation_Events")
    banks = data.rows(
        "FROM Bank_Reconciliation WHERE difference != 0 OR unmatched_rows > 0 ORDER BY month DESC"
    )
    (files,) = data.rows(
        "SELECT count(*) AS counted FROM m_File_Registry WHERE state = 'SYNCED' AND source_rows > 0"
    )
    tiles = [
        ("Files in use", grouped(files["counted"]), f"{grouped(len(skipped))} skipped"),
        (
            "Gaps in prices",
            grouped(len(gaps)),
            "pfetl backfill fetches what it can" if gaps else "",
        ),
        ("Rows in quarantine", grouped(len(rejected)), "They are in no figure"),
        ("Differences", grouped(len(differences) + len(banks)), "with brokers' and banks' statements"),
    ]
    found: list[Block] = [Tiles([Tile(*tile) for tile in tiles])]
    found += table(
        "Freshness by source",
        sources,
        ("Source", "kind", label),
        ("Account", "account", text),
        ("Covers up to", "latest", day),
        ("Days old", "age", number),
    )
    if not sources:
        found.append(Note("No ledger, order history or statement is in the inbox yet.", is_empty_state=True))
    found += table("Skipped files", skipped, ("File", "path", text), ("Why", "reason", text))
    found += table(
        "Rows in quarantine",
        rejected,
        ("File", "file", text),
        ("Row", "_source_row", text),
        ("Why", "errors", text),
        ("Accepted as", "accepted_reason", text),
    )
    found += table(
        "Differences with brokers' statements",
        differences,
        ("On", "date", day),
        ("Account", "account", text),
        ("ISIN", "isin", text),
        ("Known", "lot_quantity", number),
        ("Stated", "stated_quantity", number),
        ("Remedy", "remedy", text),
    )
    found += table(
        "Differences with banks' statements",
        banks,
        ("On", "date", day),
        ("Account", "ledger_account", text),
        ("Ledger less bank", "difference", money),
        ("Unmatched rows", "unmatched_rows", number),
    )
    found += table(
        "Gaps in prices",
        gaps,
        ("Series", "name", text),
        ("From", "first_day", day),
        ("To", "last_day", day),
        ("Days", "days", number),
        ("Why", "reason", text),
        is_folded=True,
    )
    found += table(
        "Past figures that the last run changed",
        data.rows("FROM m_Changes"),
        ("Period", "period", text),
        ("Person", "person", text),
        ("Figure", "measure", label),
        ("Was", "was", money),
        ("Is", "is_now", money),
        is_folded=True,
    )
    found += table("All warnings", data.rows(WARNINGS), ("Warning", "message", text), is_folded=True)
    return Section("health", "Data health", found)
