"""The cast: one rig, with bodies, heads and clothes over it."""
