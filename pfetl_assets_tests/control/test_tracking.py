"""A look maps paths to contents."""

import pytest

from pfetl_assets.control.model import File
from pfetl_assets.control.tracking import track


def follow(looks):
    files, events = [], []
    for look in looks:
        files, events = track(files, look)
    return files, [f"{event.event} {event.path}" for event in events]


def file(path, versions, present=True):
    return File(path, tuple(versions.split()), present)


STORIES = {
    "new": ([{"a": "x"}], [file("a", "x")], ["new a"]),
    "untouched": ([{"a": "x"}, {"a": "x"}], [file("a", "x")], []),
    "changed": ([{"a": "x"}, {"a": "y"}], [file("a", "x y")], ["changed a"]),
    "changed back": ([{"a": "x"}, {"a": "y"}, {"a": "x"}], [file("a", "y x")], ["changed_back a"]),
    "renamed with its history": ([{"a": "x"}, {"a": "y"}, {"b": "y"}], [file("b", "x y")], ["renamed b"]),
    "names swapped": (
        [{"a": "x", "b": "y"}, {"a": "y", "b": "x"}],
        [file("b", "x"), file("a", "y")],
        ["renamed a", "renamed b"],
    ),
    "moved aside for a new download": (
        [{"a": "x"}, {"a": "y", "old": "x"}],
        [file("old", "x"), file("a", "y")],
        ["renamed old", "new a"],
    ),
    "removed": ([{"a": "x"}, {}], [file("a", "x", present=False)], ["gone a"]),
    "still removed": ([{"a": "x"}, {}, {}], [file("a", "x", present=False)], []),
    "put back": ([{"a": "x"}, {}, {"a": "x"}], [file("a", "x")], ["back a"]),
    "downloaded twice": (
        [{"a (1)": "x", "a": "x"}],
        [file("a", "x"), file("a (1)", "x")],
        ["new a", "duplicate a (1)"],
    ),
    "copy removed, then original edited": (
        [{"a": "t1", "copy": "t1"}, {"a": "t1"}, {"a": "t2"}],
        [file("a", "t1 t2")],
        ["changed a"],
    ),
    "one file leaves as another arrives": (
        [{"a": "x"}, {"b": "y"}],
        [file("a", "x", present=False), file("b", "y")],
        ["new b", "gone a"],
    ),
}


@pytest.mark.parametrize(("looks", "files", "last_events"), STORIES.values(), ids=STORIES)
def test_a_file_is_followed_from_look_to_look(looks, files, last_events):
    assert follow(looks) == (files, last_events)
