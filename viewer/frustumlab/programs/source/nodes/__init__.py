"""The syntax that all languages are translated to. Each node evaluates itself."""
