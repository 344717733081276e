"""The shipped scenes: NAME.py is the picture and NAME.toml the words."""
