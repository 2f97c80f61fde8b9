"""The card's image: `make image`."""
