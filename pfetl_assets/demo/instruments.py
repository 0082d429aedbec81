"""What the household invests in, and its plan for each. Every name and ISIN is invented."""

from dataclasses import dataclass, replace
from typing import Literal

NIFTY, SP500, USDINR = "^NSEI", "^GSPC", "USDINR=X"
GILTS, GOLD = "LTGILTBEES.NS", "GOLDBEES.NS"  # the default benchmarks of debt and of gold

Venue = Literal["stock", "fund", "us"]


@dataclass(frozen=True)
class Walk:
    """A price's first value, yearly trend, own yearly volatility and share in the market's swings."""

    start: float
    trend: float
    volatility: float
    beta: float = 0


@dataclass(frozen=True)
class Plan:
    """Invest about `rupees` on `day` of every `every`th month, beginning with month number `first`.

    `sale` is how far through the history to sell, and what percentage. Nothing is bought after selling all.
    """

    rupees: int
    day: int
    every: int = 1
    first: int = 0
    sale: tuple[float, int] | None = None


@dataclass(frozen=True)
class Instrument:
    name: str
    symbol: str
    sector: str
    industry: str
    walk: Walk
    plan: Plan
    venue: Venue = "stock"
    tax_type: str = "listed_equity"
    asset_class: str = "equity"
    benchmark: str = NIFTY
    isin: str = ""

    @property
    def ticker(self) -> str:
        """Yahoo's. A fund has none."""
        return {"stock": f"{self.symbol}.NS", "fund": "", "us": self.symbol}[self.venue]


def _fund(name: str, category: str, walk: Walk, plan: Plan) -> Instrument:
    return Instrument(
        f"{name} Fund Direct Growth", "", "Diversified", category, walk, plan, "fund", "equity_fund"
    )


def _us_share(name: str, symbol: str, sector: str, industry: str, walk: Walk, plan: Plan) -> Instrument:
    return Instrument(name, symbol, sector, industry, walk, plan, "us", "foreign_equity", benchmark=SP500)


# fmt: off
_CATALOGUE = (
    Instrument("TAMRAPARNI BANK LTD", "TAMRABANK", "Financials", "Banks",
               Walk(640, 0.15, 0.14, 1.1), Plan(16_000, 8, every=4)),
    Instrument("KESTRELWAVE SOFTWARE LTD", "KESTRELWAV", "Technology", "IT services",
               Walk(1180, 0.24, 0.16, 1.0), Plan(18_000, 11, every=6, sale=(0.93, 40))),
    Instrument("ARUNDHATI REMEDIES LTD", "ARUNREM", "Health care", "Pharmaceuticals",
               Walk(870, 0.17, 0.14, 0.6), Plan(15_000, 14, every=5, first=1)),
    Instrument("MALGUDI PANTRY LTD", "MALGUDI", "Consumer staples", "Packaged foods",
               Walk(410, 0.08, 0.10, 0.5), Plan(12_000, 9, every=5, first=2)),
    Instrument("VAJRAKUTA MOTORS LTD", "VAJRAMOTOR", "Consumer discretionary", "Automobiles",
               Walk(520, 0.21, 0.18, 1.3), Plan(20_000, 16, every=7, first=1, sale=(0.2, 50))),
    Instrument("PEACOCK FIBRENET LTD", "PEAFIBRE", "Communication", "Telecom",
               Walk(185, -0.28, 0.14, 0.8), Plan(14_000, 12, every=6, sale=(0.6, 100))),
    Instrument("NILGIRI CREST GOLD ETF", "NCGOLDETF", "Commodities", "Gold",
               Walk(48, 0.12, 0.09, -0.2), Plan(9_000, 18, every=3),
               tax_type="listed_other_fund", asset_class="gold", benchmark=""),
    _fund("Nilgiri Crest Flexi Cap", "Flexi Cap", Walk(54, 0.15, 0.04, 0.95), Plan(15_000, 5)),
    _fund("Chenab Harbour Midcap", "Mid Cap", Walk(88, 0.18, 0.07, 1.25), Plan(9_000, 5, sale=(0.85, 20))),
    _fund("Lonar Lake ELSS Tax Saver", "ELSS", Walk(71, 0.13, 0.04, 1.0), Plan(6_000, 10)),
    replace(
        _fund("Chenab Harbour Short Duration", "Short Duration", Walk(27, 0.07, 0.006),
              Plan(8_000, 10, sale=(0.7, 25))),
        sector="Fixed income", tax_type="debt_fund", asset_class="debt", benchmark="",
    ),
    _us_share("Halcyon Compute Inc.", "HLCYQ", "Technology", "Semiconductors",
              Walk(142, 0.22, 0.20, 1.3), Plan(16_000, 15, every=4, sale=(0.9, 25))),
    _us_share("Juniper Ridge Stores Corp.", "JNRSQ", "Consumer staples", "Retail",
              Walk(96, 0.09, 0.12, 0.7), Plan(12_000, 15, every=4, first=2)),
)
# fmt: on

MAX_SCALE = 0xFFF // len(_CATALOGUE)  # an ISIN has three hexadecimal digits of serial number


def instruments(scale: int) -> list[Instrument]:
    """The catalogue `scale` times over, each copy with its own names and ISINs."""
    copies = [_numbered(each, copy) for copy in range(1, scale + 1) for each in _CATALOGUE]
    return [replace(each, isin=_isin(each, serial)) for serial, each in enumerate(copies, start=1)]


def with_check_digit(stem: str) -> str:
    """Completes an ISIN's first eleven characters (Luhn's check, with letters counting from 10)."""
    digits = "".join(str(int(character, 36)) for character in stem)
    weighted = (int(digit) * (2 - place % 2) for place, digit in enumerate(reversed(digits)))
    return f"{stem}{-sum(value // 10 + value % 10 for value in weighted) % 10}"


def _numbered(instrument: Instrument, copy: int) -> Instrument:
    if copy == 1:
        return instrument
    return replace(instrument, name=f"{instrument.name} {copy}", symbol=f"{instrument.symbol}{copy}")


def _isin(instrument: Instrument, serial: int) -> str:
    prefix = {"listed_equity": "INE", "foreign_equity": "USZ"}.get(instrument.tax_type, "INF")
    return with_check_digit(f"{prefix}Z{serial:03X}0101")
