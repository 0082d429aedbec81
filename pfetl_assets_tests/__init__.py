"""Settings that must precede the libraries' imports. They only make the tests quicker."""

import gc
import os

gc.set_threshold(200_000, 20, 20)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
if "PYTEST_XDIST_WORKER" in os.environ:  # every core has a worker already
    os.environ.setdefault("POLARS_MAX_THREADS", "1")
