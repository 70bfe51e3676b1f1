"""The third stage of a build: pages, feeds and the search index, written from views alone."""
