"""The passwords of protected files. They come only from the environment, and go nowhere else."""

import os

VARIABLE = "PFETL_PASSWORD"


def passwords() -> list[str]:
    names = sorted(name for name in os.environ if name == VARIABLE or name.startswith(f"{VARIABLE}_"))
    return list(dict.fromkeys(os.environ[name] for name in names if os.environ[name]))
