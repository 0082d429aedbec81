"""A small contract and its input, in the current folder."""

from pathlib import Path

import yaml
from click.testing import CliRunner

from pfetl_assets.cli.main import main

FIELDS = [{"name": "id", "type": "int"}, {"name": "lender"}, {"name": "amount", "type": "decimal(12,2)"}]
LOANS = "id,lender,amount\n1,Bank,100.50\n2,Society,200\n3,Bank,abc\n"


def put(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def contract(**keys):
    put("loans.csv", LOANS)
    base = {"dataset": "loans", "model": {"fields": FIELDS}, "quarantine": {"max_ratio": 0.5}}
    return put("loans.yaml", yaml.safe_dump(base | keys))


def pfetl(*arguments, status=0):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert "pfetl failed" not in result.stderr
    return result
