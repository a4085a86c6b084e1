"""The report's Jinja templates, with its style sheet and script."""
