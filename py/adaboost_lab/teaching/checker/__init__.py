"""Check a student's own rounds, and make new problems to work."""
