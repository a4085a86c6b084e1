"""Analyses of a run: its scores, train-test shift, test predictions and model diagnostics."""
