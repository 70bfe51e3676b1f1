"""The names of the built-in categories."""

FALLBACK = "General"
BUILT_IN = (
    *("AI", "Security", "Software", "Gadgets", "Games", "Technology", "Science", "Health"),
    *("Business", "Politics", "World", "Sport", "Culture", FALLBACK),
)
