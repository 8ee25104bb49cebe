"""Characters that choose their replies from transcripts."""
