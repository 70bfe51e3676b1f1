"""The `news-cluster` command. Each module adds its sub-commands and keeps to input and output."""
