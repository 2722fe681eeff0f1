"""What the product writes: sentences in each language, numbers, and CSV for spreadsheets."""
