"""JavaScript, in files of its own or inside a page."""
