"""One reader for every table: exports in, columns of answers out."""
