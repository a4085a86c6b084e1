"""Size limits for input files. Each is far above anything in the real data."""

TOKEN_CHARACTERS = 10_000
READING_CHARACTERS = 100_000
SENTENCE_TOKENS = 10_000
LINE_BYTES = 2**19
UNPACKED_BYTES = 2 * 2**30
STREAMED_BYTES = 64 * 2**30  # An archive of shards that is read in pieces. Google's has 20 GB.
