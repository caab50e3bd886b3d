"""The browser: its page, window, canvases and events. No key or button is ever pressed."""
