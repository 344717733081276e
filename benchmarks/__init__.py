"""xoranim beside Manim, as ratios measured in one run."""
