"""Make the podcast's episodes: write each script, have it spoken once, and keep the recording."""
