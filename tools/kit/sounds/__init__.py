"""The kit's sounds, synthesised from noise and sine waves."""
