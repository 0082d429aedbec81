"""Sizes far above real use. Each is checked before the work that it would make costly."""

FILE_BYTES = 512 * 2**20
UNPACKED_BYTES = 1024 * 2**20  # of a workbook or archive
PDF_BYTES = 100 * 2**20
PDF_PAGES = 2000
PDF_CHARACTERS = 20_000_000
ROWS = 5_000_000  # of a text file or a backup's table
COLUMNS = 500
SHEET_CELLS = 30_000_000  # in the range from A1 to the furthest filled row and column
CONFIG_BYTES = 2**20  # of the settings or a contract
YAML_ALIASES = 20
YAML_DEPTH = 30
