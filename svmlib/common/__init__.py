"""Plumbing: input checks, formatting, language, pickling and the summary of a model."""
