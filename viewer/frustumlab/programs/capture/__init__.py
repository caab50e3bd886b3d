"""Running programs, as apitrace records them."""
