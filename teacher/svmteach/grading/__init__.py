"""What assign.py and mark.py are made of. docs/marking.md says how to use them."""
