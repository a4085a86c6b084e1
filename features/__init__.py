"""What the models know of a token and its sentence."""
