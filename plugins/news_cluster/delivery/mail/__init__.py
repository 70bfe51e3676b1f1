"""E-mail as a channel. No address is ever stored or printed."""
