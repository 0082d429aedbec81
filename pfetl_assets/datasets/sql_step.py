"""The `sql` step, which makes a table's rows from its inputs."""

from collections import Counter
from collections.abc import Mapping

from pfetl_assets.gate.rows import R


def run_query(sql: str, inputs: Mapping[str, R]) -> R:
    """An input may be named without its layer, unless another has the same name."""
    short = {table: table.rpartition(".")[2].lower() for table in inputs}
    uses = Counter(short.values())
    tables = {short[table]: rows for table, rows in inputs.items() if uses[short[table]] == 1} | dict(inputs)
    first = next(iter(inputs.values()))
    with first.blaming("the sql step", " ".join(sql.split())[:200]):
        return first.query(sql, tables)
