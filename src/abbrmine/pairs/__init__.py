"""What both corpus systems share: words, spellings, alignments, embeddings and cosines."""
