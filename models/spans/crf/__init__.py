"""The first stage of the span ranker: a sparse semi-Markov CRF."""
