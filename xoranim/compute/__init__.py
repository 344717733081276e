"""The lecture's mathematics: pure functions that know nothing of pictures. Import its modules by name."""
