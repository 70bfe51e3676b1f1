"""Send the digest and the clippings by e-mail. No address is ever stored or printed."""
