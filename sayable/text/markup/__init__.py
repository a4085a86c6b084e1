"""Converts Markdown, HTML and SSML to plain text in which each piece points back into the input.

Each format's tokenizer produces the same events (`events`). `elements` interprets them and writes
the pieces (`pieces`). `tagged` serves plain text and SSML whose markup stays in the output.
"""
