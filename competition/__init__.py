"""The Kaggle competition: its files, folds, scores and submissions."""
