"""Each kind of thing that the maintainer sets, with its checks: sources, profiles and the rest."""
