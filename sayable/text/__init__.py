"""Normalizes running text for speech. Start at `normalizer`; docs/speech.md lists the steps."""
