"""What it takes to make a box: its card, its enclosure, its wiring and the files to print."""
