"""DuckDB's regular expressions as Java's, where `$` would match before a final line break, among other things."""

import re

_PART = re.compile(
    r"\\[pPx]\{[^}]*\}|\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]|\(\?P?<\w+>|.", re.S
)
_IN_SET = re.compile(r"\[:(\^?)(\w+):\]|\\.|[\[&]", re.S)
_EDGE = r"(?:(?<=\w)(?!\w)|(?<!\w)(?=\w))"
_ESCAPES = {r"\s": r"[\t\n\f\r ]", r"\S": r"[^\t\n\f\r ]", r"\v": r"\x0B"}
_OUTSIDE_SETS = _ESCAPES | {"$": r"\z", r"\b": _EDGE, r"\B": f"(?!{_EDGE})"}
_NAMED_SETS = {"word": r"\w", "ascii": r"\p{ASCII}", "xdigit": r"\p{XDigit}"}


def java_pattern(pattern: str) -> str:
    if re.search(r"\(\?[a-zA-Z]*[mU]", pattern):
        raise ValueError("the flags m and U mean something else in its patterns")
    # Only \n ends a line, and (?i) knows the letters of every script.
    return "(?du)" + "".join(map(_part, _PART.findall(pattern)))


def _part(part: str) -> str:
    if part.startswith("[") and len(part) > 1:
        return "[" + _IN_SET.sub(_member, part[1:])
    if part.startswith("(?"):
        return "("
    return re.sub(r"^(\\[pP]\{)(\w{3,})", r"\1Is\2", _OUTSIDE_SETS.get(part, part))


def _member(member: re.Match[str]) -> str:
    if name := member[2]:
        named = _NAMED_SETS.get(name, rf"\p{{{name.title()}}}")
        return f"[{member[1]}{named}]"
    return f"\\{member[0]}" if member[0] in "[&" else _ESCAPES.get(member[0], member[0])
