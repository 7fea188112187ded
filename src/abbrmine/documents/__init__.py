"""The documents table, where Wikipedia and users' files meet, and the readers that fill it."""

MAX_DOCUMENT_CHARACTERS = 50_000_000
MAX_DOCUMENT_BYTES = 2_000_000_000  # of a PDF or DOCX file, most of which may be pictures

Document = tuple[str, str]  # its id and its text
