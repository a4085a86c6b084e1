"""The ranker for running text: a sparse CRF, and an encoder that is asked where it is unsure."""
