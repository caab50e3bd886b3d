"""Which way to read a dataset's poses: each reading is tried against the evidence."""
