"""The site as a function of the archive: pages, feeds and the search index. No Pelican here."""
