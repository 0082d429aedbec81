"""Follows files from one look at the inbox to the next.

A look gives only paths and contents, so identity has to be inferred, in this order: the same content at the
same path; the same content at another path (a rename, which also covers two files that swap names); and other
content at the same path (a new version). What a new version means for the old is for `overlaps` to say.
"""

from collections.abc import Callable, Mapping, Sequence

from pfetl_assets.control.model import Event, File


def track(known: Sequence[File], seen: Mapping[str, str]) -> tuple[list[File], list[Event]]:
    """`seen` maps each path now in the inbox to its artifact."""
    look = _Look(known, seen)
    look.match(lambda file: (file.path, file.current), lambda path, artifact: (path, artifact))
    look.match(lambda file: file.current, lambda path, artifact: artifact)
    look.match(lambda file: file.path, lambda path, artifact: path)
    look.welcome_the_rest()
    look.see_off_the_rest()
    return list(look.files.values()), look.events


class _Look:
    def __init__(self, known: Sequence[File], seen: Mapping[str, str]) -> None:
        self.files = dict(enumerate(known))
        self.events: list[Event] = []
        self._unmatched = dict(self.files)
        # Shortest first, so that "orders.xlsx" is the original and "orders (1).xlsx" the duplicate.
        self._arrivals = dict(sorted(seen.items(), key=lambda item: (len(item[0]), item[0])))

    def match(self, of_file: Callable[[File], object], of_arrival: Callable[[str, str], object]) -> None:
        # Later entries win, so a file that was present is preferred to one that had already gone.
        by_presence = sorted(self._unmatched.items(), key=lambda item: item[1].present)
        candidates = {of_file(file): number for number, file in by_presence}
        for path, artifact in list(self._arrivals.items()):
            if (number := candidates.pop(of_arrival(path, artifact), None)) is not None:
                self._continue(number, path, artifact)

    def welcome_the_rest(self) -> None:
        held = {file.current for file in self.files.values()}
        for path, artifact in self._arrivals.items():
            self.files[max(self.files, default=-1) + 1] = File(path, (artifact,))
            self.events.append(Event("duplicate" if artifact in held else "new", path, artifact))
            held.add(artifact)

    def see_off_the_rest(self) -> None:
        staying = {file.current: n for n, file in self.files.items() if n not in self._unmatched}
        for number, file in list(self._unmatched.items()):
            if file.present:
                self.events.append(Event("gone", file.path, file.current))
            # A mere copy must not keep a content in force after its twin is edited.
            if file.current in staying:
                self._merge(number, into=staying[file.current])
            else:
                self.files[number] = file._replace(present=False)

    def _continue(self, number: int, path: str, artifact: str) -> None:
        file = self.files[number]
        if not file.present:
            self.events.append(Event("back", path, artifact))
        if path != file.path:
            self.events.append(Event("renamed", path, artifact, f"was {file.path}"))
        if artifact != file.current:
            event = "changed_back" if artifact in file.versions else "changed"
            self.events.append(Event(event, path, artifact, f"was {file.current}"))
        self.files[number] = File(path, (*(older for older in file.versions if older != artifact), artifact))
        del self._unmatched[number], self._arrivals[path]

    def _merge(self, number: int, into: int) -> None:
        kept, merged = self.files[into], self.files.pop(number)
        earlier = (version for version in merged.versions if version not in kept.versions)
        self.files[into] = kept._replace(versions=(*earlier, *kept.versions))
        del self._unmatched[number]
