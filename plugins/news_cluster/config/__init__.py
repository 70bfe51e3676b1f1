"""Everything the maintainer writes: settings, sources, corrections and profiles."""
