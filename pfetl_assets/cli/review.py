"""`review`, and the part of the queue that ends a run."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click

from pfetl_assets.cli import terminal
from pfetl_assets.home import Home
from pfetl_assets.wording import counted, money, row_in

Item = Mapping[str, Any]
AFTER_A_RUN = 3


@click.command()
@terminal.json_option
@click.pass_obj
def review(home: Home, as_json: bool) -> None:
    """List what was guessed, and what would settle each guess."""
    from pfetl_assets.explain.queue import read_queue

    items, currency = read_queue(home.existing())
    if as_json:
        return terminal.say_json(items)
    for item in items:
        terminal.say(_headline(item, currency), bold=True)
        terminal.say("\n".join(_details(item, home)) + "\n")
    if not items:
        return terminal.say("Nothing needs review.")
    pfetl = terminal.command(home)
    terminal.say(f"{counted(len(items), 'item')}. Fill in any words in capitals, then run `{pfetl} run`.")
    return terminal.say(f"`{pfetl} explain Review_Queue rank=1` shows the entries behind the first.")


def say_largest(home: Home, items: Sequence[Item], currency: str) -> None:
    terminal.warn("\nTo review", style="yellow")
    for item in items[:AFTER_A_RUN]:
        terminal.warn("\n".join([_headline(item, currency), *_details(item, home)]))
    rest = len(items) - AFTER_A_RUN
    listed = f"these and {rest} more" if rest > 0 else "them again"
    terminal.warn(f"\n`{terminal.command(home)} review` lists {listed}.")


def _headline(item: Item, currency: str) -> str:
    amount = "" if item["amount"] is None else f": {money(item['amount'], currency)}"
    entries = f" in {item['entries']} entries" if item["entries"] > 1 else ""
    return _one_line(f"{item['rank']}. {item['what']}{amount}{entries}")


def _details(item: Item, home: Home) -> Iterator[str]:
    """The lines to paste have no margin, so that a whole line can be copied."""
    from pfetl_assets.explain.queue import is_new_file

    sentences = [item["why"], item["remedy"]]
    if item["file"] and item["file"] not in item["what"]:
        place = f"{item['file']} {row_in(item['file'], item['row'])}" if item["row"] else item["file"]
        sentences.insert(1, f"{'The largest is at' if item['entries'] > 1 else 'See'} {place}.")
    if item["add_to"]:
        sentences[-1] += f" It fits the columns of {item['add_to']}."
    elif is_new_file(item):
        sentences[-1] += " Save it with its header, as a new CSV file in the inbox."
    yield from (f"   {_one_line(sentence)}" for sentence in sentences)
    if lines := item["lines"]:
        yield terminal.command(home) + lines.removeprefix("pfetl") if lines.startswith("pfetl ") else lines


def _one_line(text: str) -> str:
    return " ".join(text.split())
