"""Writes each table on a second thread, while the next is produced. DuckDB lets go of the interpreter."""

from concurrent.futures import Future, ThreadPoolExecutor

import polars as pl

from pfetl_assets.registry.contract import Contract
from pfetl_assets.warehouse.outcome import Outcome
from pfetl_assets.warehouse.transaction import Transaction

UNWRITTEN = ""  # a receipt's fingerprint, until its table is written


class Writer:
    def __init__(self, transaction: Transaction, outcome: Outcome) -> None:
        self._transaction, self._outcome = transaction, outcome
        self._thread = ThreadPoolExecutor(1)
        self._writing: dict[str, Future[str]] = {}

    def replace(self, contract: Contract, frame: pl.DataFrame) -> None:
        """The table's receipt gets its fingerprint in `wait`."""
        self._writing[contract.table] = self._thread.submit(
            self._transaction.replace, contract, frame.clone()
        )

    def wait(self) -> Transaction:
        """Gives the transaction once it is free. A write that failed is raised, as the stage of its table."""
        stage, receipts = self._outcome.stage, self._outcome.receipts
        for table, written in self._writing.items():
            self._outcome.stage = table
            receipts[table] = receipts[table].model_copy(update={"fingerprint": written.result()})
        self._writing.clear()
        self._outcome.stage = stage
        return self._transaction

    def close(self) -> None:
        """Abandons what has not begun."""
        self._thread.shutdown(cancel_futures=True)
