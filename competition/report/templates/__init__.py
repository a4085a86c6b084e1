"""The report's HTML, style and script."""
