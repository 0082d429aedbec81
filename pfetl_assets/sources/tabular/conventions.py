"""Decides, once for a whole file, how it writes numbers or dates.

`01/02/2024` is February in one file and January in another. Each distinct value is read under every
convention, and the file's convention is the one under which all of them make sense: one `13/02/2024` settles
the rest. Where several remain and they disagree, the layout's usual convention decides. Where it has none,
the file is refused, because a guess would move a trade to another tax year without a trace.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pfetl_assets.privacy import masked
from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.tabular.grid import quoted

Readings = Mapping[str, Mapping[str, str]]  # text -> convention -> canonical spelling


@dataclass(frozen=True)
class Question:
    setting: str  # the key under [files."name"]
    choices: tuple[str, ...]
    usual: str | None
    file: str
    locate: Callable[[str], str]  # where a value first appears


def settle(readings: Readings, question: Question) -> str:
    readable = {text: options for text, options in readings.items() if options}
    fitting = [choice for choice in question.choices if all(choice in found for found in readable.values())]
    if question.usual and (question.usual in fitting or not fitting):
        return question.usual  # any value that contradicts it stays as typed, for the gate
    if not fitting:
        raise _conflict(readable, question)
    rivals = list(fitting)
    # One odd value may be a slip of the hand: it cannot overturn the usual convention for the others.
    if question.usual and sum(question.usual not in found for found in readable.values()) == 1:
        rivals.append(question.usual)
    for text, options in readable.items():
        meanings = {choice: options[choice] for choice in rivals if choice in options}
        if len(set(meanings.values())) > 1:
            shown = " or ".join(sorted({meaning.removesuffix(" 00:00:00") for meaning in meanings.values()}))
            raise Rejected(
                f"In {question.locate(text)}, {quoted(text)} could be {shown}, and the rest of the file "
                f"does not settle which. {_remedy(question, list(meanings))}"
            )
    return fitting[0]


def _conflict(readable: Readings, question: Question) -> Rejected:
    first = min(readable, key=lambda text: len(readable[text]))
    choice = next(iter(readable[first]))
    second = next(text for text, options in readable.items() if choice not in options)
    return Rejected(
        f"{quoted(first)} in {question.locate(first)} and {quoted(second)} in {question.locate(second)} "
        f"are written in different ways. Correct one of them, or say which is right. "
        + _remedy(question, [choice, *readable[second]])
    )


def _remedy(question: Question, choices: list[str]) -> str:
    name = json.dumps(masked(question.file), ensure_ascii=False)
    if name != json.dumps(question.file, ensure_ascii=False):
        name = name.replace("******", "*")  # keys may be globs, so this still finds the file
    values = " or ".join(f'{question.setting} = "{choice}"' for choice in choices)
    return f"In pfetl.toml, under [files.{name}], set {values}."
