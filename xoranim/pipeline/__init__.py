"""What is stale, the workers that rebuild it, and the store that keeps it."""
