"""General widgets and Qt helpers, which know nothing of the open scene."""
