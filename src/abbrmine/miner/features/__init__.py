"""The `extended` system's features. None of them sees the gold, or which word a word is."""
