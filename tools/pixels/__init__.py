"""The platformer template's pixel art and font."""
