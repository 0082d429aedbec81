"""Reads the control plane's stored bytes."""

import logging
import pickle
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import cast

from pfetl_assets.control.model import REPLIES
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.settings import Settings
from pfetl_assets.shipped import code_fingerprint, fingerprint
from pfetl_assets.sources.model import Reading, Rejected, Unrecognised
from pfetl_assets.sources.protected import renewed, unlocked
from pfetl_assets.sources.read import read_file
from pfetl_assets.warehouse.readahead import reading_key, readings_ahead
from pfetl_assets.wording import counted

log = logging.getLogger("pfetl")
_BATCH = 16  # files held in memory at once for the reading threads
Outcome = Reading | Rejected | Unrecognised


class ArtifactReader:
    """Reads stored artifacts, each at most once in a run."""

    def __init__(self, control: ControlPlane, settings: Settings) -> None:
        self._control, self._settings = control, settings
        self._outcomes: dict[tuple[str, str], Outcome] = {}
        self._ahead = readings_ahead()

    def is_compared(self, path: str) -> bool:
        """Whether its rows may overlap other files'. Providers' replies only add up."""
        return not path.startswith(REPLIES)

    def signature(self, path: str) -> str:
        """Of everything but its bytes that a reading depends on."""
        return fingerprint(code_fingerprint("sources"), path, self._settings.for_file(path).model_dump_json())

    def read(self, paths: Mapping[str, str]) -> Iterator[tuple[str, Outcome]]:
        """`paths` maps artifact ids to the paths that they are read under."""
        # From the inbox's far end, to meet the process that reads ahead.
        unread = sorted(
            (key for key in paths.items() if key not in self._outcomes), key=_walked, reverse=True
        )
        if len(unread) > 1:
            log.info("Reading %s", counted(len(unread), "file"))
        with ThreadPoolExecutor(2) as threads:
            for start in range(0, len(unread), _BATCH):
                batch = unread[start : start + _BATCH]
                contents = [self._readable(id_) for id_, _ in batch]
                outcomes = threads.map(self._outcome, contents, [path for _, path in batch])
                self._outcomes.update(zip(batch, outcomes, strict=True))
        return ((id_, self._outcomes[id_, path]) for id_, path in paths.items())

    def release(self) -> None:
        self._outcomes.clear()

    def _readable(self, id_: str) -> bytes | Rejected | Unrecognised:
        """A protected file is opened once, outside the reading threads, and what it held is kept."""
        content = self._control.artifacts.content(id_)
        kept = self._control.derived.content(id_)
        try:
            opened = renewed(kept, content) if kept else unlocked(content)
        except (Rejected, Unrecognised) as refusal:
            return refusal
        if opened:
            self._control.derived.store(id_, opened)
        return opened or kept or content

    def _outcome(self, content: bytes | Rejected | Unrecognised, path: str) -> Outcome:
        if not isinstance(content, bytes):
            return content
        try:
            return self._parse(content, path)
        except (Rejected, Unrecognised) as refusal:
            return refusal

    def _parse(self, content: bytes, path: str) -> Reading:
        if self._ahead and (packed := self._ahead.pop(reading_key(content, path, self._settings), None)):
            return cast(Reading, pickle.loads(packed))
        return read_file(content, path, self._settings.for_file(path))


def _walked(key: tuple[str, str]) -> tuple[list[str], str]:
    """The order in which the inbox is listed: a folder's files, then its folders."""
    *folders, name = key[1].split("/")
    return folders, name
