"""The user's own corporate actions, as text for the gate, with repeats and contradictions marked."""

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.finance.investments.actions.model import DEMERGER, SAME_EVENT_DAYS
from pfetl_assets.sources.common import HAND_KEPT, PROVENANCE, code, word


def action_lines(r_manual_actions: pl.DataFrame) -> pl.DataFrame:
    """Of lines that agree, the earliest counts, since the ex-date comes first."""
    lines = (
        r_manual_actions.with_columns(code("isin"), code("to_isin"), word("kind"), source=pl.lit(HAND_KEPT))
        .with_columns(to_isin=pl.when(pl.col("to_isin").ne_missing(pl.col("isin"))).then("to_isin"))
        .sort("_date", "isin", "kind", *PROVENANCE)
        .with_row_index("line")
    )
    pairs = _of_one_event(lines)
    repeats = pairs.filter("agrees", pl.col("line") > pl.col("line_other"))["line"]
    rivals = pairs.filter(~pl.col("agrees")).unique("line", keep="first", maintain_order=True)
    rivals = rivals.select("line", rival=pl.format("row {} of {}", "_source_row_other", "_file_other"))
    is_repeat = pl.col("line").is_in(repeats.implode())
    given_away = pl.when(~is_repeat, pl.col("kind") == DEMERGER).then(wide("cost_share"))
    return lines.join(rivals, "line", "left", maintain_order="left").with_columns(
        is_repeat=is_repeat, leaves_cost=given_away.sum().over("isin", "_date") < 1
    )


def _of_one_event(lines: pl.DataFrame) -> pl.DataFrame:
    """Pairs of readable lines. A company may spin off several others at once, but splits only one way."""
    readable = lines.select(
        *("line", "isin", "kind", "to_isin", "_date", "_file", "_source_row"),
        *map(wide, ("new", "old", "cost_share")),
        spun_off=pl.when(pl.col("kind") == DEMERGER).then("to_isin").fill_null(""),
    ).filter(pl.col("new") > 0, pl.col("old") > 0)
    return (
        readable.join(readable, ["isin", "kind", "spun_off"], suffix="_other")
        .filter((pl.col("_date") - pl.col("_date_other")).dt.total_days().abs() <= SAME_EVENT_DAYS)
        .with_columns(
            agrees=(pl.col("new") * pl.col("old_other") == pl.col("old") * pl.col("new_other"))
            & pl.col("to_isin").eq_missing(pl.col("to_isin_other"))
            & pl.col("cost_share").eq_missing(pl.col("cost_share_other"))
        )
        .sort("line", "line_other")
    )
