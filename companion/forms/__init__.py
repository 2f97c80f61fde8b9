"""Reading the files that people type by hand: editions and the device's config."""
