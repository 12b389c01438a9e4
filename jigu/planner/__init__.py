"""Request in, pieces of work and explanations out. Pure and deterministic: no I/O, no clock, no model."""

from jigu.planner.request import Job, Limits, Overload, Piece, Request, Shortfall, Sittings, Solution
from jigu.planner.solver import solve

__all__ = ["Job", "Limits", "Overload", "Piece", "Request", "Shortfall", "Sittings", "Solution", "solve"]
