"""Read only as much of the archive as a job needs, with the help of a summary of each day."""
