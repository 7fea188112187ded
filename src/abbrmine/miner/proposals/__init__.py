"""The `extended` system's candidates, called proposals: from the whole document, and from the default extractor."""
