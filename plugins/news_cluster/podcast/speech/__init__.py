"""From written text to a recording, in English and Portuguese. It needs the podcast's extra."""
