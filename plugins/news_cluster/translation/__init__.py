"""Have a language model translate the leading foreign stories, and trust nothing that it says."""
