"""Extraction of candidate translations from search results."""
