"""Times the report of many entries in Chromium, and fails if it is too slow or too large."""

import argparse
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from bank_rows import write_statements
from playwright.sync_api import sync_playwright
from processes import timed

from pfetl_assets.home import Home

LIMITS = {"megabytes": 15, "seconds to open": 3, "milliseconds to search": 200}
SEARCH = """async (text) => {
  const input = document.querySelector("[name=text]"), started = performance.now();
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - started;
}"""


def measure(report):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("PFETL_CHROMIUM") or shutil.which("chromium")
        )
        page = browser.new_page()
        started = time.perf_counter()
        page.goto(report.as_uri())
        page.get_by_text("What changed in").wait_for()
        opening = time.perf_counter() - started
        page.get_by_role("link", name="Entries").click()
        page.get_by_role("search").wait_for()
        searches = [
            page.evaluate(SEARCH, text) for text in ("s", "cafe", "sample pharmacy 17", "5000", "nobody")
        ]
    return dict(zip(LIMITS, (report.stat().st_size / 1e6, opening, max(searches)), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=200_000)
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        write_statements(home.inbox, parser.parse_args().rows)
        timed(home.path, "run")
        figures = measure(home.reports / "report.html")
    print(", ".join(f"{figure:.1f} {name}" for name, figure in figures.items()))
    if beyond := [name for name, figure in figures.items() if figure >= LIMITS[name]]:
        sys.exit(f"Beyond the limit: {', '.join(beyond)}.")


if __name__ == "__main__":
    main()
