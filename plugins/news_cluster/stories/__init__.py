"""Stories as readers see them: read from the archive, corrected and ranked. Nothing is written."""
