"""What each command builds, said in terms of the pipeline."""
