"""What moves in a notebook: sliders, the playground and the 3D scene."""
