"""Optional help from a language model that the user names: drafts, and rephrasing."""
