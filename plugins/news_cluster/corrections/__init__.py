"""The maintainer's corrections and notes: their kinds, their files, and what they name."""
