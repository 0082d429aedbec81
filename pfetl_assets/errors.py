"""Failures that a user can act on. Each carries the exit status that the command line promises."""

from datetime import date


class PfetlError(Exception):
    """Nothing was published, or a problem was found. The message names the cause and the remedy."""

    exit_status = 1


class UsageError(PfetlError):
    """Wrong usage, settings or contract."""

    exit_status = 2


class InUse(PfetlError):
    """Another process holds the home or the warehouse."""

    exit_status = 3


class RunFailed(PfetlError):
    """A run started and did not fully commit. `state` is its commit state."""

    def __init__(self, message: str, run_id: str, state: str, as_of: date | None) -> None:
        super().__init__(message)
        self.run_id, self.state, self.as_of = run_id, state, as_of
