"""Publishers: whose report an entry is, who counts as one, and under what name."""
