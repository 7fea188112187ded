"""The documents table, where Wikipedia and users' files meet, and the readers that fill it."""

MAX_DOCUMENT_CHARACTERS = 50_000_000
MAX_DOCUMENT_BYTES = 2_000_000_000  # of a PDF or DOCX file, most of which may be pictures
MAX_NESTING = 20_000  # HTML or XML elements; each tag that an old page leaves open counts

Document = tuple[str, str]  # its id and its text
