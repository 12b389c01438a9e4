"""Where in a grid the courses stand."""
