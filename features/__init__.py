"""Tokens, and the features that describe a token and its sentence to the models."""
