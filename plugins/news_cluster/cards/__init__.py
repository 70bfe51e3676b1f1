"""An editor's judgements on a story's own words: headline, quotations, filler and category."""
