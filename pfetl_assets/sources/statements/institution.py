"""What an institution's module declares."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Institution:
    name: str  # as it begins an account's name
    words: str  # a pattern for its name in a title
    ifsc: str = ""  # the first four letters of its branches' codes
    kind: str | None = None  # if all its statements are of one kind
    # Sets of headings that only its files have, each with their kind. Such files may not name it anywhere.
    signatures: tuple[tuple[str, tuple[str, ...]], ...] = ()
    holders: tuple[str, ...] = ()  # patterns for a title's cell that has the holders' `names` with no label
    internal: str | None = None  # a pattern for narrations of money that stays within the account
