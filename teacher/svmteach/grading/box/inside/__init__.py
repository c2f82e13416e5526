"""What runs in the box. It has the standard library, numpy and the files that process.py names."""
