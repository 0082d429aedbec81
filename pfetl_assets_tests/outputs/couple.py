"""A couple with statements only: a joint account, a card, a loan, a flat first valued in March, and some doubts."""

from pfetl_assets_tests import homes
from pfetl_assets_tests.books.cases import hdfc

ODD_NAME = 'घर "A\\1"; <b>é'
SETTINGS = """
[people]
self = ["Personal loan 4321"]
asha = ["HDFC 5678"]

[accounts."HDFC 1234"]
owners = { self = 0.6, asha = 0.4 }

[banks.layouts.Visa]
date = "Posted"
narration = "Merchant"
amount = "Value"
is_card = true

[[banks.rules]]
contains = "no such shop"
category = "Food"
"""
FILES = {
    "joint.csv": hdfc(
        ("01/01", "NEFT CR SALARY", 100_000),
        ("05/02", "EMI 400004321 CHQ S4000043211 0225", -10_000),
        ("10/02", "UPI-SWIGGY-SWIGGY@OKSAMPLE-SMPL0000001-577682734366-UPI", -500),
        ("28/02", "NEFT DR-TO XXXXXXXXXX5678", -20_000),
        ("01/03", "NEFT CR SALARY", 100_000),
        ("05/03", "EMI 400004321 CHQ S4000043211 0325", -10_000),
        ("10/03", "IMPS-558303804770-KIRAN SPECIMEN-SMPL-XXXXXXXX7777-NA", 45_000),
        ("11/03", "IMPS-558303804771-MIRA SPECIMEN-SMPL-XXXXXXXX6666-NA", 7_000),
        ("12/03", "IMPS-558303804772-MIRA SPECIMEN-SMPL-XXXXXXXX6666-NA", 2_000),
        ("31/03", "UPI-SWIGGY-SWIGGY@OKSAMPLE-SMPL0000001-577682734367-UPI", -1_000),
    ),
    "asha.csv": hdfc(
        ("02/03", "NEFT CR-FROM XXXXXXXXXX1234", 20_000),
        ("20/03", 'ZZ "QUOTED" \\ ; #tag \x1b[2J', -6_000),
        ("31/03", "UPI-SWIGGY-SWIGGY@OKSAMPLE-SMPL0000001-577682734368-UPI", -300),
        opening=5_000,
        number="50100000005678",
    ),
    "card.csv": "Card No: 4000-XXXX-XXXX-9876\nPosted,Merchant,Value\n03/03/2025,SWIGGY,200\n31/03/2025,SWIGGY,50\n",
    "balances.csv": "date,account,balance,kind,rate\n"
    "2025-01-05,Personal loan 4321,100000,loan,12%\n"
    '2025-03-15,"{}",5000000,property,\n'.format(ODD_NAME.replace('"', '""')),
    "corrections.csv": "date,amount,account,contains,nth,category,transfer_to,part,payee,person,note\n"
    "2025-02-10,500,,,,,,,,asha,\n"
    "2025-03-17,80000,,,,Travel,,,,,\n",
}


def make(path):
    home = homes.make_home(path, FILES)
    home.settings_file.write_text(SETTINGS, "utf-8")
    assert not homes.publish(home).failures
    return home
