"""Pictures, figures and animations, with or without a window. Qt is loaded only where text is drawn."""
