"""File formats: video, GIF, sheets, captions, sound and slides."""
