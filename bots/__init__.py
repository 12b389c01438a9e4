"""The front doors to Jigu."""
