"""What a model may call: tools derived from the actions, and a few that look things up."""
