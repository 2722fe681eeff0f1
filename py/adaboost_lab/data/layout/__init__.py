"""Where the table lies in a grid, and its rows gathered by column."""
