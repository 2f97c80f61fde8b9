"""Records: JSON Lines of events, written and read back."""
