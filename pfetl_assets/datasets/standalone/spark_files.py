"""Files read by Spark's executors into the rows that the local engines would see. The driver sees only headers."""

import csv
from functools import reduce
from typing import Any

from pyspark.sql.types import StringType, StructField, StructType

from pfetl_assets.datasets.reader import column_names, separator_of
from pfetl_assets.datasets.standalone.spark_places import Place, escaped
from pfetl_assets.errors import PfetlError
from pfetl_assets.gate.engines.spark_sql import spark_name
from pfetl_assets.registry.fields import RAGGED
from pfetl_assets.sources.model import Rejected

JSON = (".json", ".jsonl", ".ndjson")
SUFFIXES = (".tsv", ".txt", ".gz", *JSON)
_CSV: dict[str, Any] = {
    "header": True,
    "escape": '"',
    "ignoreLeadingWhiteSpace": False,
    "ignoreTrailingWhiteSpace": False,
}
_NOT_UTF8 = "is not in UTF-8, which Spark needs. Save it so, or use another engine."


def read(place: Place, *, is_outline: bool) -> Any:
    names = place.files()
    if all(name.lower().endswith(".parquet") for name in names):
        return _parquet(place, is_one=len(names) == 1)
    frames = [_file(place.session, name, is_outline) for name in names]
    frame = reduce(lambda above, below: above.unionByName(below, allowMissingColumns=True), frames)
    return frame.fillna(False, [RAGGED]) if RAGGED in frame.columns else frame


def _parquet(place: Place, *, is_one: bool) -> Any:
    """Spark takes the largest file first."""
    frame = place.session.read.option("mergeSchema", True).parquet(place.pattern)
    if is_one:
        return frame
    order = ("_metadata.file_path", "_metadata.row_index")
    return frame.orderBy(*order).select(*map(spark_name, frame.columns))


def _file(session: Any, name: str, is_outline: bool) -> Any:
    if name.lower().endswith(".parquet"):
        return session.read.parquet(escaped(name))
    lines = session.read.text(escaped(name))
    first = lines.where("trim(value) NOT IN ('', '\ufeff')").first()
    header = first[0].lstrip("\ufeff") if first else ""
    try:
        if set(header) & set("\0\ufffd"):
            raise Rejected(f"It {_NOT_UTF8}")
        if header.lstrip().startswith(("{", "[")) or name.lower().endswith(JSON):
            return _json(session, name, is_list=header.lstrip().startswith("["))
        if not header:
            raise Rejected("The file is empty. It needs at least a header.")
        frame = _csv(session, name, header)
        if not is_outline:
            _refuse_open_quotation(lines, frame)
    except Rejected as refusal:
        raise PfetlError(f"{name}: {refusal}") from None
    return frame


def _texts(names: list[str]) -> Any:
    return StructType([StructField(name, StringType()) for name in names])


def _json(session: Any, name: str, *, is_list: bool) -> Any:
    options = {"multiLine": is_list, "mode": "FAILFAST"}
    keys = session.read.options(**options).json(escaped(name)).columns
    return session.read.options(**options).schema(_texts(keys)).json(escaped(name)).toDF(*column_names(keys))


def _csv(session: Any, name: str, header: str) -> Any:
    separator = separator_of(header)
    try:
        names = column_names(next(csv.reader([header], delimiter=separator, strict=True)))
    except csv.Error:
        raise Rejected("The header has a line break or a stray quotation mark. Remove it.") from None
    cells = [f"c{number}" for number in range(len(names))]
    reader = session.read.options(
        **_CSV,
        sep=separator,
        multiLine=True,
        mode="PERMISSIVE",
        columnNameOfCorruptRecord=RAGGED,
        unescapedQuoteHandling="RAISE_ERROR",
    )
    # Spark puts U+FFFD for bytes that are not UTF-8.
    is_garbled = f"contains(concat_ws('', {', '.join(cells)}), '\ufffd')"
    return (
        reader.schema(_texts([*cells, RAGGED]))
        .csv(escaped(name))
        .selectExpr(
            *(
                f"nullif({cell}, '') AS {spark_name(column)}"
                for cell, column in zip(cells, names, strict=True)
            ),
            f"IF({is_garbled}, raise_error('A file {_NOT_UTF8}'), {RAGGED} IS NOT NULL) AS {RAGGED}",
        )
    )


def _refuse_open_quotation(lines: Any, frame: Any) -> None:
    """Spark would take the rest of the file for the last row's cell. An odd mark alone may be an inch sign."""
    marks = lines.selectExpr("""sum(length(value) - length(replace(value, '"')))""").first()[0]
    cells = ", ".join(spark_name(name) for name in frame.columns if name != RAGGED)
    spans = frame.selectExpr(
        rf"contains(concat_ws('', {cells}), '\n') AS lines", "monotonically_increasing_id() AS row"
    )
    if marks % 2 and spans.selectExpr("max_by(lines, row)").first()[0]:
        raise Rejected("It cannot be split into cells. Look for a stray quotation mark.")


def read_written_csv(place: Place) -> Any:
    frame = place.session.read.options(**_CSV, multiLine=True, enforceSchema=False).csv(place.pattern)
    numbered = frame.selectExpr(
        "*", "_metadata.file_path AS __file", "monotonically_increasing_id() AS __row"
    )
    return numbered.orderBy("__file", "__row").drop("__file", "__row")


def write(frame: Any, path: str, form: str) -> None:
    options = _CSV if form == "csv" else {"ignoreNullFields": False}
    frame.write.options(**options, timestampNTZFormat="yyyy-MM-dd'T'HH:mm:ss.SSSSSS").save(path, form)
