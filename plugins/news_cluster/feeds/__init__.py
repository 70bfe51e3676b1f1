"""From addresses to items: fetch, parse and clean."""
