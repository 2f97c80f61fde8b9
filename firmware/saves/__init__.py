"""Plain data to the disk and back, whatever is wrong with the disk. It never runs the rules."""
