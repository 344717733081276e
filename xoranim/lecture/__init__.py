"""Settings, words, facts and timing."""
