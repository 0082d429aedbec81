"""Other libraries' frames as Polars frames."""

from typing import Any

import polars as pl

from pfetl_assets.errors import UsageError


def as_polars(data: Any) -> pl.DataFrame:
    if isinstance(data, pl.DataFrame | pl.LazyFrame):
        return data.collect() if isinstance(data, pl.LazyFrame) else data
    if type(data).__module__.partition(".")[0] == "pandas" and hasattr(data, "columns"):
        data = (
            data.reset_index()
            if any(name not in (None, *data.columns) for name in data.index.names)
            else data
        )
        return pl.DataFrame([_from_pandas(column).alias(str(name)) for name, column in data.items()])
    if hasattr(data, "__arrow_c_stream__"):
        return pl.DataFrame(data)
    raise UsageError(f"A frame of Polars, pandas, DuckDB or Arrow is needed, not {type(data).__name__}.")


def _from_pandas(column: Any) -> pl.Series:
    """A column that mixes types, as 17 beside "abc", becomes text, for the casts to judge."""
    import pyarrow as pa

    if str(column.dtype).startswith("period"):  # Arrow would give its ordinal
        column = column.dt.start_time
    try:
        series = pl.Series(pa.array(column, from_pandas=True))
    except (pa.ArrowException, OverflowError):
        return pl.Series(
            [None if empty else str(v) for v, empty in zip(column, column.isna(), strict=True)],
            dtype=pl.String,
        )
    return series.cast(pl.String) if series.dtype == pl.Categorical else series
