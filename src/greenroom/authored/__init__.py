"""Characters that an author wrote."""
