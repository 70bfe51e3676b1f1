"""The morning and weekly editions: when each is due, what it holds, and the record of that."""
