"""Nothing that pfetl writes is taken for evidence."""

from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.model import Rejected, Unrecognised
from pfetl_assets.sources.read import read_file
from pfetl_assets_tests.homes import pfetl


def is_read(path):
    try:
        return bool(read_file(path.read_bytes(), path.name, FileSettings()))
    except (Unrecognised, Rejected):
        return False


def test_no_export_or_report_is_read_as_a_source(published):
    for form in ("csv", "xlsx", "beancount"):
        pfetl(published, "export", "--format", form)
    written = [path for folder in (published.exports, published.reports) for path in folder.rglob("*.*")]
    assert len(written) > 50
    assert [path.name for path in written if is_read(path)] == []
