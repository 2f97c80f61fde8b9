"""Games and settings, and keeping them through a pulled plug."""
