"""Plumbing that knows nothing of SVMs: input checks, formatting, language and pickling."""
