"""Everything that the reader guesses. Each guess is made once, yields to the user's choice, and goes into the plan."""
