"""What the page asks for. Each module lists its calls in `__all__`, and each call takes the session first."""
