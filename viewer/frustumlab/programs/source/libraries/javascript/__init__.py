"""The values of JavaScript, and its standard library. `undefined` is None."""
