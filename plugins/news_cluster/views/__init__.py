"""The second stage of a build: frozen, plain data for each page, feed and message."""
