"""For whoever changes a lesson. See docs/changing.md."""
