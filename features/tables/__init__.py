"""The word tables that features read. Each line has a value, a tab, and the words with that value.

Training copies them into the model's folder, so an edit here affects only models trained later.
Models of format 1 have no copy, so `pronunciations.tsv.xz` and `wordfreq.sha256` must not change.
benchmarks/word_tables.py builds the compressed tables, and LICENSES.txt credits their sources.
"""
