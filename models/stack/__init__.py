"""The competition's ranker: base models that score candidate readings, and their blend."""
