"""Words, sentences, matching keys, and the tokenised corpus."""
