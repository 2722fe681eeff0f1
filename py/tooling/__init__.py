"""What build.py does. Not part of the installed package, and it needs only the standard library."""
