"""Generates the starter kit: the people, moves, vehicles, weapons, pickups and props of docs/kit.md."""
