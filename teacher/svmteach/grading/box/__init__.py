"""The box in which students' code runs: Pyodide under Deno, with no permissions.

process.py is its outside, and inside/ is what runs in it. It holds no check, answer or seed.
"""
