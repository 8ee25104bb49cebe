"""Text in general: files, tables, tokens and the encoder."""
