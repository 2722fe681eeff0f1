"""What the page asks for. Each module lists its calls in `__all__`, and each call takes the session first.

The build writes the page's TypeScript types from the calls' annotations and from the dataclasses that they name.
"""
