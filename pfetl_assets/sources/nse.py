"""The National Stock Exchange's lists of corporate actions and of symbols, and its daily prices in three layouts."""

from dataclasses import replace

from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import ROW_PROVENANCE, Reading
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.layout import Cell, Layout
from pfetl_assets.sources.tabular.names import snake

ACTIONS = Layout(
    "nse_actions_raw",
    "NSE's list of corporate actions",
    required={"SYMBOL": Cell.CODE, "SERIES": Cell.CODE, "PURPOSE": Cell.TEXT, "EX-DATE": Cell.DAY},
    optional={"COMPANY NAME": Cell.TEXT, "FACE VALUE": Cell.NUMBER}
    | dict.fromkeys(("RECORD DATE", "BOOK CLOSURE START DATE", "BOOK CLOSURE END DATE"), Cell.DAY),
    day="ex_date",
    blanks=("-",),
)
SYMBOLS = Layout(
    "nse_symbols_raw",
    "NSE's list of symbols",
    required={"SYMBOL": Cell.CODE, "NAME OF COMPANY": Cell.TEXT, "ISIN NUMBER": Cell.CODE},
    optional={"SERIES": Cell.CODE, "DATE OF LISTING": Cell.DAY, "FACE VALUE": Cell.NUMBER},
)
_PRICES = "nse_prices_raw"
_COLUMNS = {
    "symbol": Cell.CODE,
    "series": Cell.CODE,
    "date": Cell.DAY,
    "high": Cell.NUMBER,
    "close": Cell.NUMBER,
}
_HEADERS = (  # of those columns
    ("TckrSymb", "SctySrs", "TradDt", "HghPric", "ClsPric"),  # since July 2024
    ("SYMBOL", "SERIES", "TIMESTAMP", "HIGH", "CLOSE"),  # until then
    ("SYMBOL", "SERIES", "DATE1", "HIGH_PRICE", "CLOSE_PRICE"),  # with delivery figures, and no ISIN
)


def _actions(document: Document) -> Reading:
    return replace(document.as_history("nse_corporate_actions", None), latest=None)


def _symbols(document: Document) -> Reading:
    return document.as_history("nse_symbols", None)


def _price_source(headers: tuple[str, ...]) -> Source:
    layout = Layout(
        _PRICES,
        "NSE's daily price file",
        required=dict(zip(headers, _COLUMNS.values(), strict=True)),
        optional={"ISIN": Cell.CODE},
        day=snake(headers[2]),
        blanks=("-",),
    )
    names = dict(zip(layout.columns, (*_COLUMNS, "isin"), strict=True))

    def finish(document: Document) -> Reading:
        frame = document.tables[_PRICES].select(*names, *ROW_PROVENANCE).rename(names)
        return replace(document, tables={_PRICES: frame}).as_history("nse_prices", None)

    return Source((layout,), finish)  # NSE's own dates have one meaning; any others are a spreadsheet's


SOURCES = (
    Source((ACTIONS,), _actions, LayoutHints(date_order="dmy")),
    Source((SYMBOLS,), _symbols, LayoutHints(date_order="dmy")),
    *map(_price_source, _HEADERS),
)
