"""Writes tables on a second thread, while the first makes the next ones."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

import polars as pl

from pfetl_assets.registry.contract import Contract
from pfetl_assets.warehouse.outcome import Outcome
from pfetl_assets.warehouse.receipts import Receipt
from pfetl_assets.warehouse.transaction import Transaction


class Writer:
    """The transaction has one connection, so nothing else may use it until `finish` has returned."""

    def __init__(self, transaction: Transaction, outcome: Outcome) -> None:
        self._transaction, self._outcome = transaction, outcome
        self._thread = ThreadPoolExecutor(1, "pfetl-writer")
        self._writes: dict[str, Future[Receipt]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._thread.shutdown(cancel_futures=True)

    def start(self, contract: Contract, frame: pl.DataFrame, receipt: Receipt) -> None:
        """The receipt lacks only its fingerprint."""
        self._writes[contract.table] = self._thread.submit(self._write, contract, frame, receipt)

    def finish(self) -> None:
        """Hands the receipts to the outcome. If a write failed, the outcome's stage is left at its table."""
        stage = self._outcome.stage
        for table, write in self._writes.items():
            self._outcome.stage = table
            self._outcome.receipts[table] = write.result()
        self._outcome.stage = stage
        self._writes.clear()

    def _write(self, contract: Contract, frame: pl.DataFrame, receipt: Receipt) -> Receipt:
        started = time.perf_counter()
        fingerprint = self._transaction.replace(contract, frame)
        seconds = receipt.seconds + time.perf_counter() - started
        return receipt.model_copy(update={"fingerprint": fingerprint, "seconds": seconds})
