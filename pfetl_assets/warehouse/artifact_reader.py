"""Reads the control plane's stored bytes."""

import logging
from collections.abc import Iterator, Mapping

from pfetl_assets.control.model import REPLIES
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.settings import Settings
from pfetl_assets.shipped import code_fingerprint, fingerprint
from pfetl_assets.sources.model import Reading, Rejected, Unrecognised
from pfetl_assets.sources.protected import renewed, unlocked
from pfetl_assets.sources.read import read_file
from pfetl_assets.wording import counted

log = logging.getLogger("pfetl")
Outcome = Reading | Rejected | Unrecognised


class ArtifactReader:
    """Reads stored artifacts, each at most once in a run."""

    def __init__(self, control: ControlPlane, settings: Settings) -> None:
        self._control, self._settings = control, settings
        self._outcomes: dict[tuple[str, str], Outcome] = {}

    def is_compared(self, path: str) -> bool:
        """Whether its rows may overlap other files'. Providers' replies only add up."""
        return not path.startswith(REPLIES)

    def signature(self, path: str) -> str:
        """Of everything but its bytes that a reading depends on."""
        return fingerprint(code_fingerprint("sources"), path, self._settings.for_file(path).model_dump_json())

    def read(self, paths: Mapping[str, str]) -> Iterator[tuple[str, Outcome]]:
        """`paths` maps artifact ids to the paths that they are read under."""
        unread = [key for key in paths.items() if key not in self._outcomes]
        if len(unread) > 1:
            log.info("Reading %s", counted(len(unread), "file"))
        for id_, path in unread:
            self._outcomes[id_, path] = self._outcome(id_, path)
        return ((id_, self._outcomes[id_, path]) for id_, path in paths.items())

    def release(self) -> None:
        self._outcomes.clear()

    def _outcome(self, id_: str, path: str) -> Outcome:
        try:
            return self._parse(self._readable(id_), path)
        except (Rejected, Unrecognised) as refusal:
            return refusal

    def _readable(self, id_: str) -> bytes:
        """A protected file is opened once, and what it held is kept."""
        content = self._control.artifacts.content(id_)
        kept = self._control.derived.content(id_)
        if opened := renewed(kept, content) if kept else unlocked(content):
            self._control.derived.store(id_, opened)
        return opened or kept or content

    def _parse(self, content: bytes, path: str) -> Reading:
        return read_file(content, path, self._settings.for_file(path))
