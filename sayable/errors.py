"""The error that sayable raises for whatever a user can put right."""


class SayableError(Exception):
    """Says where the fault is, what was found and what to do. The CLI prints it as it is."""
