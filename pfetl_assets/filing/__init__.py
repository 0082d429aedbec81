"""A person's published tax year, for reading and for filing: on the terminal, as a workbook, and as schedules."""
