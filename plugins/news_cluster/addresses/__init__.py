"""Web addresses: whose they are, when two are one, and what must not be shown of them."""
