"""A two-person home in which every name is something that could be run."""

from datetime import date

from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets_tests import homes

MARKUP, FORMULA, ARRAY = "</script><img src=x onerror=document.title='run'>", "=1+1", "{=1+1}"
ESCAPE = "\x1b[2Jwiped"
SHEET_XML = "<r><t>a</t></r></is><f>1+1</f><is><r><t>b</t></r>"
SHARE = "INEZ00101010"
TRADES = f"""date,isin,side,quantity,price,account,name
10/01/2023,{SHARE},buy,100,"1,000.50",mine,{MARKUP}
13/06/2024,{SHARE},sell,50,700,mine,{MARKUP}
13/01/2025,{SHARE},buy,7,650,hers,{MARKUP}
"""


def ledger(rent):
    return backup(
        [
            Entry(date(2025, 1, 1), "income", 9000, MARKUP, FORMULA, note=ESCAPE),
            Entry(date(2025, 1, 2), "expense", rent, ARRAY, "Rent", uid="rent"),
            Entry(date(2025, 2, 28), "expense", 5, FORMULA, "Fun"),
            Entry(date(2025, 2, 28), "expense", 1, SHEET_XML, "Fun"),
        ]
    )


def make(path):
    actions = f"date,isin,kind,new,old\n2024-03-01,{SHARE},split,2,1\n"
    home = homes.make_home(path, {"trades.csv": TRADES, "actions.csv": actions, "a.mmbak": ledger(300)})
    home.settings_file.write_text('[people]\n"<b>spouse" = ["hers"]\n')
    assert not homes.publish(home).failures
    return home
