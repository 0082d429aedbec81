"""Recognises a file by its content and reads it."""

from pathlib import PurePosixPath

from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources import protected
from pfetl_assets.sources.cas import depository
from pfetl_assets.sources.cas.pdf import MARK as CAS_MARK
from pfetl_assets.sources.cas.statement import read_cas
from pfetl_assets.sources.containers import Container, members_of, opened
from pfetl_assets.sources.markets import amfi, json_files, replies
from pfetl_assets.sources.model import Reading
from pfetl_assets.sources.money_manager import read_backup
from pfetl_assets.sources.pdf import words
from pfetl_assets.sources.tables import read_pdf, read_tables, read_text
from pfetl_assets.sources.tabular.text import text_of
from pfetl_assets.sources.tabular.workbook import workbook_grids
from pfetl_assets.sources.tax_documents import ais, form_26as

_GLANCE = 1024  # characters


def read_file(content: bytes, path: str, options: FileSettings) -> Reading:
    """Raises `Unrecognised` or `Rejected`. Only files of prices or rates depend on their `path`."""
    content = protected.unlocked(content) or content
    if content.startswith(CAS_MARK):
        return read_cas(content, options.wordings)
    if content.startswith(depository.MARK):
        return depository.read_depository(content)
    if replies.is_reply(content):
        return replies.read_reply(replies.unpacked(members_of(content)))
    name = PurePosixPath(path).name
    if content.startswith(words.MARK):
        return read_pdf(words.unpacked_words(content), name, options)
    container, content, inner_name = opened(content, name)
    if container is Container.SQLITE:
        return read_backup(content, name, options)
    if container is Container.WORKBOOK:
        return read_tables(workbook_grids(content), name, options, inner_name)
    text = text_of(content)
    if amfi.is_amfi(text[:_GLANCE]):
        return amfi.read_amfi(text)
    if ais.is_ais(text):
        return ais.read_json(text, options)
    if form_26as.is_26as(text):
        return form_26as.read_26as(text, options)
    if json_files.is_json(text[:_GLANCE]):
        return json_files.read_json(text)
    return read_text(text, name, options, inner_name)
