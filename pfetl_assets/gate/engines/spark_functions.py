"""The functions and operators that Spark may run, each with what makes it give DuckDB's answer.

One that is not here is refused: sqlglot would find it a name in Spark, but not always the same meaning.
"""

from collections.abc import Callable
from typing import Any

from sqlglot import ErrorLevel, exp

from pfetl_assets.gate import type_patterns
from pfetl_assets.gate.engines.java_patterns import java_pattern

TypeOf = Callable[[str], str]  # from an argument's name to its type in DuckDB

_ALIKE = {
    *("and", "or", "case", "if", "coalesce", "nullif", "exists", "greatest", "least", "abs", "sign"),
    *("length", "lower", "upper", "replace", "startswith", "endswith", "contains", "strposition"),
    *(
        "year",
        "quarter",
        "month",
        "day",
        "hour",
        "minute",
        "lastday",
        "currentdate",
        "currenttimestamp",
        "timetostr",
    ),
    *("count", "countif", "sum", "min", "max", "logicaland", "logicalor", "array", "arrayfilter"),
    *("rownumber", "rank", "denserank", "lag", "lead", "firstvalue", "lastvalue", "arraytostring"),
}
_FLOATS = ("double", "float")
_WHOLE = ("tinyint", "smallint", "integer", "bigint", "hugeint")
_UNITS = ("YEAR", "QUARTER", "MONTH", "DAY", "HOUR", "MINUTE")
_SPACES = "".join(
    space for space in type_patterns.SPACES if space not in "\t\n\v\f\r\x85\u2028\u2029"
)  # of trim(x)


def rewritten(node: Any, type_of: TypeOf) -> Any:
    """What takes the node's place, or None if it stays. Its operands are in Spark's SQL already."""
    if rule := _RULES.get(node.key):
        sql = rule(node, type_of)
    elif isinstance(node, exp.Func) and node.key not in _ALIKE:
        sql = None
    else:
        return None
    if sql is None:
        what = (
            node.name
            if node.key == "anonymous"
            else node.sql_name()
            if isinstance(node, exp.Func)
            else node.key
        )
        raise ValueError(
            f"{what.lower()}, used in this way, may give another answer there than on other engines"
        )
    return exp.Var(this=f"({sql})") if sql else None


def _sql(node: Any) -> str:
    if node.find(exp.Select):  # its tables are yet to be renamed
        raise ValueError("a subquery is an operand. Select it in a WITH clause, and join that")
    return str(node.sql("spark", identify=True, comments=False, unsupported_level=ErrorLevel.IMMEDIATE))


def _text(text: str) -> str:
    return _sql(exp.Literal.string(text))


def _as_text(value: str, kind: str) -> str:
    """Java would write ten million as 1.0E7."""
    if kind not in _FLOATS:
        return f"CAST({value} AS STRING)"
    plain = rf"regexp_replace(CAST(CAST({value} AS DECIMAL(38,21)) AS STRING), '(\\.[0-9]+?)0*$', '$1')"
    power = rf"regexp_replace(regexp_replace(CAST({value} AS STRING), '(\\.0)?E', 'e'), 'e(?=[0-9])', 'e+')"
    power = f"regexp_replace({power}, 'e-(?=[0-9]$)', 'e-0')"
    return f"IF(abs({value}) >= 1e-4 AND abs({value}) < 1e16, {plain}, {power})"


def _cast(node: Any, type_of: TypeOf) -> str | None:
    value, was, cast = _sql(node.this), type_of("this"), "TRY_CAST" if node.key == "trycast" else "CAST"
    if node.to.is_type(*exp.DataType.TEXT_TYPES):
        return _as_text(value, was)
    if node.to.is_type(*exp.DataType.INTEGER_TYPES) and was not in (*_WHOLE, "boolean"):
        # Spark would truncate.
        number = value if was == "decimal" else f"{cast}({value} AS DECIMAL(38,18))"
        value = f"rint({value})" if was in _FLOATS else f"round({number})"
    elif node.to.is_type("decimal") and was in _FLOATS:
        places = node.to.expressions[1].name if len(node.to.expressions) > 1 else "0"
        value = f"round(({value}) * power(10, {places})) / power(10, {places})"
    return f"{cast}({value} AS {_sql(node.to)})"


def _rounded_float(value: str, places: str) -> str:
    """1.65 is a little less than that, though ten times it is 16.5. Scaling it in two halves shows the loss."""
    scale, high = f"power(10, {places})", f"CAST(CAST({value} AS FLOAT) AS DOUBLE)"
    scaled = f"({value} * {scale})"
    loss = f"(({high} * {scale} - {scaled}) + ({value} - {high}) * {scale}) * sign({value})"
    return (
        f"IF(abs({scaled}) % 1 = 0.5 AND {loss} < 0, {scaled} - sign({value}) / 2, round({scaled})) / {scale}"
    )


def _round(node: Any, type_of: TypeOf) -> str:
    places = _sql(node.args["decimals"]) if node.args.get("decimals") else "0"
    return _rounded_float(f"({_sql(node.this)})", places) if type_of("this") in _FLOATS else ""


def _floor_or_ceiling(node: Any, type_of: TypeOf) -> str:
    value = _sql(node.this)
    whole = f"IF(abs({value}) < 1e18, CAST({node.key}({value}) AS DOUBLE), {value})"
    return "" if type_of("this") == "decimal" else whole


def _divide(node: Any, _: TypeOf) -> str:
    a, b = (f"CAST({_sql(side)} AS DOUBLE)" for side in (node.this, node.expression))
    return f"IF({b} = 0, {a} * CAST('Infinity' AS DOUBLE), try_divide({a}, {b}))"


def _whole_divide(node: Any, type_of: TypeOf) -> str | None:
    is_whole = type_of("this") in _WHOLE and type_of("expression") in _WHOLE
    return f"{_sql(node.this)} DIV {_sql(node.expression)}" if is_whole else None


def _remainder(node: Any, type_of: TypeOf) -> str:
    a, b = _sql(node.this), _sql(node.expression)
    is_float = type_of("this") in _FLOATS or type_of("expression") in _FLOATS
    return f"IF({b} = 0 AND {a} IS NOT NULL, CAST('NaN' AS DOUBLE), {a} % {b})" if is_float else ""


def _add_or_subtract(node: Any, type_of: TypeOf) -> str:
    if type_of("this") != "date":
        return ""
    day, other, kind = _sql(node.this), _sql(node.expression), type_of("expression")
    sign = "+" if node.key == "add" else "-"
    if kind in ("date", "varchar"):
        return f"CAST(datediff({day}, {other}) AS BIGINT)"
    return (
        f"{day} {sign} CAST({other} AS INT)"
        if kind in _WHOLE
        else f"CAST({day} AS TIMESTAMP_NTZ) {sign} {other}"
    )


def _average(node: Any, _: TypeOf) -> str | None:
    if isinstance(node.this, exp.Distinct):
        return None
    node.set("this", exp.Var(this=f"CAST({_sql(node.this)} AS DOUBLE)"))
    return ""


def _like(node: Any, _: TypeOf) -> str:
    """A backslash is an ordinary character, unless ESCAPE names it."""
    if not isinstance(node.parent, exp.Escape):
        node.set("expression", exp.Var(this=rf"replace({_sql(node.expression)}, '\\', '\\\\')"))
    return ""


def _pattern(node: Any) -> str | None:
    """Only a constant can be translated, and options cannot."""
    has_options = any(node.args.get(name) for name in ("flag", "parameters"))
    return java_pattern(node.expression.name) if node.expression.is_string and not has_options else None


def _matches(node: Any, _: TypeOf) -> str | None:
    pattern = _pattern(node)
    if pattern and node.key == "regexpfullmatch":
        pattern = rf"\A(?:{pattern})\z"
    return pattern and f"{_sql(node.this)} RLIKE {_text(pattern)}"


def _extract_match(node: Any, _: TypeOf) -> str | None:
    pattern, group = _pattern(node), _sql(node.args["group"]) if node.args.get("group") else "0"
    return pattern and f"regexp_extract({_sql(node.this)}, {_text(pattern)}, {group})"


def _replace_matches(node: Any, _: TypeOf) -> str | None:
    """Spark can only replace them all."""
    pattern, new, options = _pattern(node), node.args["replacement"], node.args.get("modifiers")
    if not (pattern and new.is_string and options and options.name == "g") or "\\\\" in new.name:
        return None
    replacement = new.name.replace("$", "\0").replace("\\", "$").replace("\0", r"\$")
    return f"regexp_replace({_sql(node.this)}, {_text(pattern)}, {_text(replacement)})"


def _trim(node: Any, _: TypeOf) -> str:
    characters = _sql(node.expression) if node.expression else _text(_SPACES)
    return f"trim({node.args.get('position') or 'BOTH'} {characters} FROM {_sql(node.this)})"


def _joined_text(node: Any, type_of: TypeOf) -> str:
    return " || ".join(_as_text(_sql(node.args[side]), type_of(side)) for side in ("this", "expression"))


def _concat(node: Any, _: TypeOf) -> str:
    return f"concat_ws('', {', '.join(f'CAST({_sql(part)} AS STRING)' for part in node.expressions)})"


def _counting_from_one(node: Any, _: TypeOf) -> str | None:
    """The engines read zero and negative places in a text differently."""
    places = [
        node.args[name] for name in ("start", "length", "expression", "part_index") if node.args.get(name)
    ]
    return "" if all(place.is_int and place.to_py() > 0 for place in places) else None


def _days_between(node: Any, _: TypeOf) -> str | None:
    is_days = node.text("unit").upper() == "DAY"
    return f"CAST(datediff({_sql(node.this)}, {_sql(node.expression)}) AS BIGINT)" if is_days else None


def _truncated(node: Any, _: TypeOf) -> str | None:
    unit = node.text("unit").upper()
    return (
        f"CAST(date_trunc('{unit}', {_sql(node.this)}) AS TIMESTAMP_NTZ)"
        if unit in (*_UNITS, "WEEK")
        else None
    )


_RULES: dict[str, Callable[[Any, TypeOf], str | None]] = {  # None refuses; no text leaves the node in place
    **dict.fromkeys(("cast", "trycast"), _cast),
    **dict.fromkeys(("add", "sub"), _add_or_subtract),
    **dict.fromkeys(("floor", "ceil"), _floor_or_ceiling),
    **dict.fromkeys(("like", "ilike"), _like),
    **dict.fromkeys(("regexplike", "regexpfullmatch"), _matches),
    **dict.fromkeys(("substring", "left", "right", "splitpart"), _counting_from_one),
    **dict.fromkeys(("timestamptrunc", "datetrunc"), _truncated),
    **dict.fromkeys(("bracket", "glob", "similarto", "tablesample", "pivot"), lambda *_: None),
    "extract": lambda node, _: "" if node.name.upper() in _UNITS else None,
    "anonymous": lambda node, _: "" if node.name.lower() == "now" else None,
    "round": _round,
    "div": _divide,
    "intdiv": _whole_divide,
    "mod": _remainder,
    "avg": _average,
    "regexpextract": _extract_match,
    "regexpreplace": _replace_matches,
    "trim": _trim,
    "dpipe": _joined_text,
    "concat": _concat,
    "datediff": _days_between,
}
