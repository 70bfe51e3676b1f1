"""Send the editions and the clippings to their recipients, once each."""
