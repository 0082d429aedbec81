"""A path on any file system that a Spark session can reach."""

import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from typing import Any

from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.registry.parts import Format


def escaped(path: str) -> str:
    """Spark takes every path that it reads for a glob."""
    return re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", path)


class Place:
    def __init__(self, session: Any, path: str) -> None:
        self.session, self.name = session, path
        self._new_path = session._jvm.org.apache.hadoop.fs.Path
        self._system = self._new_path(path).getFileSystem(
            session._jsparkSession.sessionState().newHadoopConf()
        )
        self._path = self._system.makeQualified(self._new_path(path))

    @property
    def pattern(self) -> str:
        return escaped(self.name) if self._system.exists(self._path) else self.name

    def lake(self) -> Format | None:
        return "delta" if self._system.exists(self._new_path(self._path, "_delta_log")) else None

    def files(self) -> list[str]:
        """A file, a folder's files or a glob's, by name. Hidden files and markers are not data."""
        matches = self._system.globStatus(self._new_path(self.pattern)) or ()
        if found := sorted(file for match in matches for file in self._within(match)):
            return found
        raise UsageError(f"There is no file or table at {self.name}.")

    def _within(self, status: Any) -> Iterator[str]:
        path = status.getPath()
        if path.getName().startswith(("_", ".")):
            return
        if status.isDirectory():
            for child in self._system.listStatus(path):
                yield from self._within(child)
        else:
            yield path.toString()

    def _beside(self, ending: str) -> Any:
        return self._new_path(self._path.getParent(), f".{self._path.getName()}.{ending}")

    def recovered(self) -> bool:
        """Whether anything is there, once what an interrupted swap had set aside is back."""
        if not self._system.exists(self._path) and self._system.exists(self._beside("replaced")):
            self._move(self._beside("replaced"), self._path)
        return bool(self._system.exists(self._path))

    @contextmanager
    def replacing(self) -> Iterator[str]:
        """Gives a path to write to, which takes this one's place once it is whole."""
        is_there = self.recovered()
        self.check_replaceable()
        partial, replaced = self._beside(f"{uuid.uuid4().hex}.partial"), self._beside("replaced")
        try:
            yield partial.toString()
            self._system.delete(replaced, True)
            if is_there:
                self._move(self._path, replaced)
            self._move(partial, self._path)
            self._system.delete(replaced, True)
        finally:
            self._system.delete(partial, True)
            self.recovered()

    def check_replaceable(self) -> None:
        """A folder may hold anything, so only one that Spark wrote is replaced."""
        if self._system.isDirectory(self._path) and not all(
            child.isFile() and child.getPath().getName().startswith(("part-", ".part-", "_", "._"))
            for child in self._system.listStatus(self._path)
        ):
            raise UsageError(f"{self.name} is a folder that holds other files. Name a new one.")

    def is_within(self, source: "Place") -> bool:
        parts, pattern = (place._path.toString().split("/") for place in (self, source))
        return len(parts) >= len(pattern) and all(map(fnmatchcase, parts, pattern))

    def _move(self, source: Any, target: Any) -> None:
        if not self._system.rename(source, target):
            raise PfetlError(f"{source.toString()} could not be renamed to {target.toString()}.")
