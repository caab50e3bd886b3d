"""The pyqtgraph plots."""
