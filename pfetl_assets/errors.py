"""Failures that a user can act on. Each carries the exit status that the command line promises."""


class PfetlError(Exception):
    """Nothing was published, or a problem was found. The message names the cause and the remedy."""

    exit_status = 1


class UsageError(PfetlError):
    """Wrong usage, settings or contract."""

    exit_status = 2


class InUse(PfetlError):
    """Another process holds the home or the warehouse."""

    exit_status = 3
