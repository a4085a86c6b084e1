"""English text normalization for speech."""
