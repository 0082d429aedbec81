"""The receiving end of `relay`: a command's log and results, for the job that records them."""

import pickle
from pathlib import Path
from typing import IO, Any

import dagster as dg

from pfetl_assets.errors import PfetlError
from pfetl_assets.orchestration.log import LogLine
from pfetl_assets.warehouse.outcome import Outcome


class Relayed:
    """What `relay` sends, in the order in which the job's ops ask for it."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe
        self._outputs: dict[str, dict[str, Path] | None] = {}

    def outcome(self, context: dg.AssetExecutionContext) -> Outcome:
        outcome: Outcome = self._next(context)
        return outcome

    def output(self, context: dg.AssetExecutionContext, name: str) -> dict[str, Path]:
        self._outputs = self._outputs or self._next(context)
        if (paths := self._outputs[name]) is None:
            raise dg.Failure(f"The {name} could not be written. The log says why.", allow_retries=False)
        return paths

    def _next(self, context: dg.AssetExecutionContext) -> Any:
        """Lines of the log come between. If the command was stopped, so is the job."""
        try:
            while isinstance(message := pickle.load(self._pipe), LogLine):
                context.log.log(*message)
        except (EOFError, pickle.UnpicklingError):
            raise dg.DagsterExecutionInterruptedError from None
        if isinstance(message, PfetlError):
            raise message
        return message
