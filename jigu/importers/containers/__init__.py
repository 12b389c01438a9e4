"""Each kind of file as grids of cells."""
