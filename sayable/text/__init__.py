"""Running text: a tokenizer and a style around the harness's grammars and models."""
