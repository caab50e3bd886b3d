"""OpenTK, and the little of .NET that is used with it."""
