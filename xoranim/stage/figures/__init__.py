"""Figures of the shipped scenes. They are not part of the public interface."""
