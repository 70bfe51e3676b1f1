"""Chats and social networks as a channel, through Apprise. An address is a secret."""
