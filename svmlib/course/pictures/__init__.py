"""The figures and sliders, one module for each lesson, and the drawing that they share."""
