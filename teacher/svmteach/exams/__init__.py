"""What `svmteach exam` writes. The sheets, the key and both banks hold the same problems."""
