"""The corpus's 16 classes of token."""

# Stored models number the classes in this order.
CLASSES = (
    "PLAIN",
    "PUNCT",
    "DATE",
    "LETTERS",
    "CARDINAL",
    "VERBATIM",
    "MEASURE",
    "ORDINAL",
    "DECIMAL",
    "MONEY",
    "DIGIT",
    "ELECTRONIC",
    "TELEPHONE",
    "TIME",
    "FRACTION",
    "ADDRESS",
)
