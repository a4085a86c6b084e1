"""The models that choose a reading, and the grammars that offer them."""
