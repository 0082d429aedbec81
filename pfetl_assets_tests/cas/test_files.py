import io
from hashlib import md5

import casparser
import pytest
from casparser.exceptions import IncorrectPasswordError
from cryptography.hazmat.decrepit.ciphers.algorithms import ARC4
from cryptography.hazmat.primitives.ciphers import Cipher
from msoffcrypto.format.ooxml import OOXMLFile
from openpyxl import Workbook

from pfetl_assets.control.artifacts import artifact_id
from pfetl_assets.control.plane import open_control
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.read import read_file
from pfetl_assets.warehouse.freshness import current_run
from pfetl_assets.warehouse.stored_files import forget_named
from pfetl_assets_tests import homes, tiny
from pfetl_assets_tests.cas.statements import PAN, PRIVATE, cas, data, folio, outdated, row

BUY = row("2024-06-03", "PURCHASE", 100, 1900)


def is_current(home):
    with open_control(home) as control:
        return current_run(home, control, home.settings(), None) is not None


def test_a_protected_cas_waits_for_its_password_and_then_never_needs_it(tiny_home, monkeypatch):
    def parse(_file, password):
        if password != "open-sesame":
            raise IncorrectPasswordError
        return data(folio(BUY))

    monkeypatch.setattr(casparser, "read_cas_pdf", parse)
    home = tiny_home
    homes.put(home, {"cas.pdf": encrypted_pdf(b"open-sesame")})
    homes.publish(home, tiny.TINY)
    assert "PFETL_PASSWORD" in str(homes.pfetl_json(home, "files"))
    assert is_current(home)
    monkeypatch.setenv("PFETL_PASSWORD", "wrong")
    monkeypatch.setenv("PFETL_PASSWORD_CAS", "open-sesame")
    assert not is_current(home)
    assert not homes.publish(home, tiny.TINY).failures
    monkeypatch.delenv("PFETL_PASSWORD_CAS")
    assert not homes.publish(home, tiny.TINY, rebuild=True).failures
    assert homes.file_states(home)["cas.pdf"] == "SYNCED"
    stored = home.control.read_bytes() + home.warehouse.read_bytes()
    assert not [text for text in ("open-sesame", PAN, *PRIVATE.values()) if text.encode() in stored]
    with open_control(home) as control:
        forget_named(control, "cas.pdf")
        assert not control.database.rows("SELECT 1 FROM derived")


def test_an_encrypted_workbook_is_read_with_its_password(monkeypatch):
    book, plain, locked = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["date", "isin", "price"])
    book.active.append(["2024-06-03", "INF879O01027", 19])
    book.save(plain)
    OOXMLFile(plain).encrypt("open-sesame", locked)
    with pytest.raises(Rejected, match="PFETL_PASSWORD"):
        read_file(locked.getvalue(), "prices.xlsx", FileSettings())
    monkeypatch.setenv("PFETL_PASSWORD", "open-sesame")
    (prices,) = read_file(locked.getvalue(), "prices.xlsx", FileSettings()).tables.values()
    assert prices["price"].to_list() == ["19"]


def test_parse_warnings_name_nobody():
    statement = cas(folio(BUY), warnings=["scheme header region discarded; skipped: 'Test Holder / Fund'"])
    (warning,) = read_file(statement, "cas.pdf", FileSettings()).warnings
    assert warning.endswith("discarded; skipped")


def test_a_cas_stored_without_its_wording_counts_and_is_parsed_again_with_its_password(
    tiny_home, monkeypatch
):
    moved = folio(BUY, row("2024-06-10", "Transmission Out", -40, -800))

    def parse(_file, password):
        if password != "open-sesame":
            raise IncorrectPasswordError
        return data(moved)

    def published():
        assert not homes.publish(tiny_home, tiny.TINY).failures
        with open_control(tiny_home) as control:
            evidence = control.evidence()
            (standing,) = (each for each in evidence.standings if each.path == "cas.pdf")
            return standing.state, standing.wanted.signature, " ".join(standing.summary.warnings)

    monkeypatch.setattr(casparser, "read_cas_pdf", parse)
    homes.put(tiny_home, {"cas.pdf": (content := encrypted_pdf(b"open-sesame"))})
    published()
    with open_control(tiny_home) as control, control.transaction():
        control.derived.store(artifact_id(content), outdated(cas(moved)))
    state, before, warning = published()
    assert (state, "Set its password in PFETL_PASSWORD" in warning) == ("SYNCED", True)
    monkeypatch.setenv("PFETL_PASSWORD", "wrong")
    assert is_current(tiny_home)
    monkeypatch.setenv("PFETL_PASSWORD", "open-sesame")
    assert not is_current(tiny_home)
    state, after, warning = published()
    assert (state, warning, after != before) == ("SYNCED", "", True)
    monkeypatch.delenv("PFETL_PASSWORD")
    assert published() == (state, after, "")


def encrypted_pdf(password):
    """One empty page under the PDF standard's oldest security handler."""
    padding = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
    owner = bytes(range(32))
    key = md5((password + padding)[:32] + owner + b"\xff" * 4 + b"id").digest()[:5]
    user = Cipher(ARC4(key), None).encryptor().update(padding)
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>> endobj
4 0 obj <</Filter/Standard/V 1/R 2/P -1/O<{owner.hex()}>/U<{user.hex()}>>> endobj
trailer <</Root 1 0 R/Encrypt 4 0 R/ID[(id)(id)]>>
%%EOF""".encode()


def test_an_encrypted_pdf_opens_only_with_its_password(monkeypatch):
    monkeypatch.setenv("PFETL_PASSWORD", "wrong")
    with pytest.raises(Rejected, match="none of those that are set"):
        read_file(encrypted_pdf(b"open-sesame"), "a.pdf", FileSettings())
    monkeypatch.setenv("PFETL_PASSWORD_2", "open-sesame")
    with pytest.raises(Rejected, match="no text to read"):
        read_file(encrypted_pdf(b"open-sesame"), "a.pdf", FileSettings())
