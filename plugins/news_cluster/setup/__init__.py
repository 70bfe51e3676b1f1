"""Set a site up, and look after its list of sources."""
