"""The layouts of the seven optional reference files."""

from pfetl_assets.sources.tabular.layout import Cell, Layout

TEXT, CODE, NUMBER, RATE, DAY = Cell.TEXT, Cell.CODE, Cell.NUMBER, Cell.RATE, Cell.DAY

# A name and an ISIN are in many files; these columns show that one is more than a list of instruments.
NOT_A_LIST = ("date", "trade date", "side", "quantity", "qty", "units", "price", "amount", "nav", "series")
_TAX_CLASSES = "Equity_Listed Equity_Unlisted Gold Debt_MF_Pre_Cutoff Debt_MF_Post_Cutoff Other_Debt Default"

LAYOUTS = {
    "fund_isin_mapping": Layout(
        "stg_mf_isin_mapping",
        "a mapping of fund names to ISINs",
        required={"INSTRUMENT_NAME": TEXT, "ISIN": CODE},
        unless=NOT_A_LIST,
    ),
    "benchmark_mapping": Layout(
        "stg_benchmark_mapping",
        "a benchmark mapping",
        required={"ISIN": CODE, "Benchmark_ID": CODE},
        optional=dict.fromkeys(("Yahoo_Ticker", "Tax_Instrument_Type", "Tax_Instrument_Subtype"), CODE)
        | dict.fromkeys(("Sector", "Industry", "Country", "Geo", "Geo_Subtype"), TEXT),
    ),
    "benchmark_master": Layout(
        "raw_benchmark_master",
        "a list of benchmarks",
        required={"ID": CODE, "Benchmark_Name": TEXT, "yF_Ticker": CODE},
        optional={"Currency": CODE},
    ),
    "currency_mapping": Layout(
        "currency_mapping_raw",
        "a currency mapping",
        required=dict.fromkeys(("Currency_Code", "Target_Currency_Code", "yF_Ticker"), CODE),
        optional={"UID": CODE, "Currency_Name": TEXT, "Is_Active": CODE},
    ),
    "macro_parameters": Layout(
        "raw_macro_parameters",
        "a table of macro parameters",
        required={"FY": CODE, "Inflation_Rate": RATE},
        optional=dict.fromkeys(("FY_Start_Date", "FY_End_Date", "Debt_MF_Cutoff_Date"), DAY)
        | {
            "Risk_Free_Rate": RATE,
            "Estimated_Ordinary_Income_Tax_Rate": RATE,
            "Equity_LTCG_Exemption": NUMBER,
        }
        | {f"{name}_{term}": RATE for name in _TAX_CLASSES.split() for term in ("LTCG", "STCG")}
        | {"Remarks": TEXT},
    ),
    "opening_balances": Layout(
        "raw_opening_balances",
        "a list of opening balances",
        required={"ZASSETUID": CODE, "ZTXDATESTR": DAY, "ZAMOUNT": NUMBER},
        optional={"ZAMOUNTACCOUNT": NUMBER, "ZAMOUNTSUB": NUMBER, "ZCONTENT": TEXT}
        | dict.fromkeys(("Z_PK", "ZUID", "ZDATE", "ZUTIME", "ZDO_TYPE", "ZCURRENCYUID"), CODE)
        | dict.fromkeys(("ZCATEGORYUID", "ZTOASSETUID", "ZTXUIDFEE", "ZTXUIDTRANS"), CODE),
        day="ztxdatestr",
    ),
    "column_master": Layout(
        "column_master",
        "a list of renamed backup columns",
        required=dict.fromkeys(("TABLE_NAME", "OLD_COLUMN", "NEW_COLUMN"), CODE),
    ),
}
