"""From text to acts."""
