"""The documents table, where Wikipedia and users' files meet."""
