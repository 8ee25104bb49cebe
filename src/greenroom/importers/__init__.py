"""Other tools' characters, into our format."""
