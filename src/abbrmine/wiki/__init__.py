"""MediaWiki dumps: pages in, documents and raw gold pairs out."""
