"""A `request.Request` in, pieces of work and explanations out of `solver.solve`. No I/O, clock or model."""
