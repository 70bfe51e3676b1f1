"""The archive: the only state there is, as text files meant to be committed."""
