"""The clips that every person plays."""
