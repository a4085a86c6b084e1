"""The tables of typed forms: tab-separated files, whose `#` lines describe the columns."""
