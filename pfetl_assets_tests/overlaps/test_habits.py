"""Whatever people do to their files, and in whatever order, the rows in force are those of a plain model."""

import shutil
from dataclasses import dataclass, field, replace
from random import Random

import pytest

from pfetl_assets.control.artifacts import artifact_id
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets_tests.homes import make_home, pfetl, pfetl_json, query
from pfetl_assets_tests.overlaps.inbox import save, statement, trades
from pfetl_assets_tests.tiny import TINY

REGISTRY = Registry([*TINY, shipped_registry().find("r_Bank_Statements")])
DAYS = range(1, 25)


@dataclass(frozen=True)
class Document:
    """A download of an account's days, or one edition of a person's own trades."""

    owner: int
    rows: tuple[tuple[int, ...], ...]
    text: str
    edition: int | None = None


def download(owner, first, last):
    rows = [(day, f"SHOP {day}", 100 * owner + day) for day in DAYS]
    opening = 90_000 * owner - sum(paid for day, _, paid in rows if day < first)
    own = [row for row in rows if first <= row[0] <= last]
    text = statement(*own, number=f"9180100555000{owner}", opening=opening)
    return Document(owner, tuple((day, paid) for day, _, paid in own), text)


def hand_kept(owner, rows, edition):
    return Document(owner, tuple(rows), trades(*rows), edition)


@dataclass
class Model:
    """Every day that any kept download has counts. Of a person's trades, the last edition does."""

    stored: set = field(default_factory=set)
    forgotten: set = field(default_factory=set)

    def rows(self, inbox):
        paid = {(day, amount) for each in self.stored if each.edition is None for day, amount in each.rows}
        editions = sorted(
            (each for each in self.stored if each.edition), key=lambda each: (each in inbox, each.edition)
        )
        last = {each.owner: each for each in editions}
        return paid, {row for each in last.values() for row in each.rows}


class Household:
    def __init__(self, path, random):
        self.home, self.random, self.disk = make_home(path / "home"), random, path / "disk"
        self.model, self.inbox, self.known, self.kept, self.turn = Model(), {}, {}, None, 0
        for owner in (1, 2):
            self.write(
                f"trades {owner}.csv",
                hand_kept(owner, [(day, 100 * owner + day, 50) for day in range(1, 13)], 1),
            )
        self.write("first.csv", download(1, 1, 6))

    def write(self, name, document):
        self.known[document.text] = self.inbox[name] = self.known.get(document.text, document)
        save(self.home, {name: document.text})

    def pick(self, test=lambda document: True):
        return self.random.choice([name for name, each in sorted(self.inbox.items()) if test(each)] or [None])

    def add(self, name=None):
        first = self.random.choice(DAYS)
        self.write(
            name or f"{self.turn}.csv",
            download(self.random.choice((1, 2)), first, first + self.random.randrange(12)),
        )

    def overwrite(self):
        self.add(self.pick(lambda each: each.edition is None))

    def cut(self):
        if name := self.pick(lambda each: each.edition is None and len(each.rows) > 1):
            whole = self.inbox[name]
            part = download(whole.owner, whole.rows[0][0], self.random.choice(whole.rows[:-1])[0])
            self.write(self.random.choice((name, f"{self.turn}.csv")), part)

    def edit(self):
        newest = {
            each.owner: each for each in sorted(self.known.values(), key=lambda each: each.edition or 0)
        }
        if name := self.pick(lambda each: each.edition and each is newest[each.owner]):
            old = self.inbox[name]
            rows, place = list(old.rows), self.random.randrange(3)
            rows[place] = (*rows[place][:2], 50 + self.turn)
            self.write(name, hand_kept(old.owner, rows, old.edition + 1))

    def copy(self):
        if name := self.pick():
            self.inbox[f"copy {self.turn}.csv"] = self.inbox[name]
            shutil.copy2(self.home.inbox / name, self.home.inbox / f"copy {self.turn}.csv")

    def rename(self):
        if name := self.pick():
            self.inbox[f"{self.turn}.csv"] = self.inbox.pop(name)
            (self.home.inbox / name).rename(self.home.inbox / f"{self.turn}.csv")

    def remove(self):
        if name := self.pick():
            del self.inbox[name]
            save(self.home, {name: None})

    def forget(self):
        self.run()
        if self.model.stored:
            document = self.random.choice(sorted(self.model.stored, key=lambda each: each.text))
            pfetl(self.home, "forget", artifact_id(document.text.encode()))
            self.model = Model(self.model.stored - {document}, self.model.forgotten | {document})

    def snapshot(self):
        self.run()
        shutil.rmtree(self.disk, ignore_errors=True)
        pfetl(self.home, "snapshot", "--to", str(self.disk))
        self.kept = replace(self.model)

    def restore(self):
        """On a new machine."""
        if self.kept:
            self.home = make_home(self.disk.with_name(f"home {self.turn}"))
            pfetl(self.home, "init")
            pfetl(self.home, "restore", str(next(self.disk.iterdir())))
            texts = {path.name: path.read_text() for path in self.home.inbox.iterdir()}
            self.inbox = {name: self.known[text] for name, text in texts.items() if text in self.known}
            self.model = replace(self.kept)
            assert set(self.inbox.values()) <= self.model.stored

    def run(self):
        self.model.stored = self.model.stored | set(self.inbox.values()) - self.model.forgotten
        pfetl_json(self.home, "run")
        paid = query(self.home, "SELECT DISTINCT day(_date), debit::INT FROM bronze.r_Bank_Statements")
        bought = query(
            self.home, "SELECT DISTINCT day(_date), quantity::INT, price::INT FROM bronze.r_Manual_Trades"
        )
        assert (set(paid), set(bought)) == self.model.rows(self.inbox.values())


HABITS = ("add", "overwrite", "cut", "edit", "copy", "rename", "remove") * 2 + (
    "forget",
    "snapshot",
    "restore",
)


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 6))])
@pytest.mark.usefixtures("tiny_home")
def test_the_rows_in_force_are_the_models(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("pfetl_assets.orchestration.launch.home_registry", lambda home: REGISTRY)
    random = Random(seed)
    household = Household(tmp_path, random)
    for household.turn, habit in enumerate(random.sample(HABITS * 2, 2 * len(HABITS)), start=1):
        getattr(household, habit)()
        if random.random() < 0.4:
            household.run()
    household.run()
