"""What a piece of text says, judged by what it looks like."""
