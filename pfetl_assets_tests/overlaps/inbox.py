"""An inbox whose files are captured for real, and small files to put in it."""

import os
from itertools import count

from pfetl_assets.control.plane import open_control
from pfetl_assets.settings import Settings
from pfetl_assets.sources.read import read_file
from pfetl_assets.warehouse.artifact_reader import ArtifactReader
from pfetl_assets.warehouse.bronze import STATEMENTS, bronze_rows
from pfetl_assets.warehouse.capture import capture
from pfetl_assets_tests.homes import make_home, put

ALPHA, BETA = "INEZ00101010", "INEZ00201018"
_CLOCK = count(1_700_000_000)


def save(home, files):
    """Each is saved a second after the last. None removes a file."""
    for name, content in files.items():
        if content is None:
            (home.inbox / name).unlink()
        else:
            put(home, {name: content})
            os.utime(home.inbox / name, (moment := next(_CLOCK), moment))


def statement(*rows, number="91801005554321", opening=50_000):
    """Rows are a day of April, a payee and what was paid. With no number, it is another bank's layout."""
    lines = []
    for day, payee, paid in rows:
        opening -= paid
        cells = f"{day:02}-04-2025,,POS {payee},{paid}.00,,{opening}.00"
        lines.append(cells if number else f"{day:02}/04/25,POS {payee},{paid}.00,0.00,{opening}.00")
    title = f"Statement of Account No - {number} for the period (From : 01-04-2025  To : 30-04-2025)\n\n"
    header = (
        "Tran Date,CHQNO,PARTICULARS,DR,CR,BAL"
        if number
        else "Date,Narration,Debit Amount,Credit Amount,Closing Balance"
    )
    return (title if number else "") + "\n".join([header, *lines, ""])


def trades(*rows):
    """Rows are a day of April, a quantity and a price."""
    lines = (f"2025-04-{day:02},{ALPHA},buy,{quantity},{price}\n" for day, quantity, price in rows)
    return "date,isin,side,quantity,price\n" + "".join(lines)


def tradebook(*rows, segment="EQ", symbol="ALPHA"):
    """Rows are a day of April, a trade's id and a quantity."""
    header = (
        "symbol,isin,trade_date,segment,trade_type,quantity,price,trade_id,order_id,order_execution_time\n"
    )
    return header + "".join(
        f"{symbol},{ALPHA},2025-04-{day:02},{segment},buy,{quantity},400,{id_},9{id_},2025-04-{day:02}T11:00:00\n"
        for day, id_, quantity in rows
    )


class Inbox:
    """Each look is captured, and taken for published."""

    def __init__(self, path, *looks):
        self.home = make_home(path)
        for look in looks:
            save(self.home, look)
            with open_control(self.home, create=True) as control:
                self.evidence = capture(
                    self.home.inbox, control, ArtifactReader(control, Settings()), "run", reread=False
                )
                self.lost = [event.detail for event in self.evidence.losses(self.evidence.pending)]
                for id_ in self.evidence.pending:
                    standing = self.evidence.in_force.get(id_)
                    control.artifacts.mark_synced(id_, standing and standing.wanted)
                self._contents = {id_: control.artifacts.content(id_) for id_ in self.evidence.in_force}
        self.told = "\n".join([*self.lost, *(text for _, text in self.evidence.warnings())])

    def rows(self, *columns):
        """Those in force. One that several files repeat is there once, as Silver has it."""
        found = set()
        for id_, standing in self.evidence.in_force.items():
            reading = read_file(self._contents[id_], standing.path, Settings().for_file(standing.path))
            for name, frame in bronze_rows(reading, id_, standing.path, standing.ruling).items():
                if name != STATEMENTS and set(columns) <= set(frame.columns):
                    found |= {" ".join(map(str, row)) for row in frame.select(columns).rows()}
        return sorted(found)
