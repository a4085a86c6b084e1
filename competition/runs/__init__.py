"""Runs: the folder that records one experiment's inputs, predictions and scores."""

from sayable.competition.runs.folder import Recipe, Run, find_run, list_runs

__all__ = ["Recipe", "Run", "find_run", "list_runs"]
