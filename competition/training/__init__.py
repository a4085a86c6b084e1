"""Training and validation: folds, cross-validation, shards, tuning and pseudo-labels."""
