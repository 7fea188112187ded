"""The documents table, where Wikipedia and users' files meet."""

MAX_DOCUMENT_CHARACTERS = 50_000_000
