"""What each screen shows and where its two gestures lead, as plain data."""
