"""Starting the application, and surviving its faults."""
