"""The typed operations: the one way in which anything is written."""
