"""What a scheduled run on GitHub Pages does around the build."""
