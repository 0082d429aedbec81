"""Groww's stock and mutual fund reports."""

from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.platforms.groww import adapters, reports

PLATFORM = Platform(
    name="Groww",
    tables=(
        "r_Stock_Transactions",
        "r_MF_Transactions",
        "r_Stock_Holdings",
        "r_Stock_Market_Data",
        "r_MF_Market_Data",
        "r_Groww_Stock_Gains",
        "r_Groww_Fund_Gains",
        "r_Stock_Realised",
    ),
    sources=reports.SOURCES,
    gain_layouts=(reports.FUND_GAINS,),
    orders=(adapters.stock_orders, adapters.fund_orders),
    holdings=(adapters.stock_holdings, adapters.open_lots, adapters.fund_holdings),
    gains=(adapters.stock_gains, adapters.fund_gains),
    other_sales=(adapters.sold_lots,),
    with_accounts=adapters.with_accounts,
    holdings_kinds=("groww_stock_holdings", "groww_stock_pnl", "groww_fund_holdings"),
    share_gain_kinds=("groww_stock_gains",),
    fund_gain_kinds=(reports.FUND_GAINS_KIND,),
)
