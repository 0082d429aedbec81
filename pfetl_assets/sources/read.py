"""Recognises a file by its content and reads it."""

from pathlib import PurePosixPath

from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources import protected
from pfetl_assets.sources.cas.pdf import MARK as CAS_MARK
from pfetl_assets.sources.cas.statement import read_cas
from pfetl_assets.sources.containers import Container, members_of, opened
from pfetl_assets.sources.markets import amfi, json_files, replies
from pfetl_assets.sources.model import Reading
from pfetl_assets.sources.money_manager import read_backup
from pfetl_assets.sources.tables import read_tables
from pfetl_assets.sources.tabular.text import decoded

_GLANCE = 1024  # bytes


def read_file(content: bytes, path: str, options: FileSettings) -> Reading:
    """Raises `Unrecognised` or `Rejected`. Only files of prices or rates depend on their `path`."""
    content = protected.unlocked(content) or content
    if content.startswith(CAS_MARK):
        return read_cas(content, options.wordings)
    if replies.is_reply(content):
        return replies.read_reply(replies.unpacked(members_of(content)))
    name = PurePosixPath(path).name
    container, content, inner_name = opened(content, name)
    if container is Container.SQLITE:
        return read_backup(content, name, options)
    start = decoded(content[:_GLANCE])[0] if container is Container.TEXT else ""
    if amfi.is_amfi(start):
        return amfi.read_amfi(decoded(content)[0])
    if json_files.is_json(start):
        return json_files.read_json(decoded(content)[0])
    return read_tables(
        content, name, options, inner_name=inner_name, is_workbook=container is Container.WORKBOOK
    )
