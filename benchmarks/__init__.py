"""What `invoke bench` measures, on generated data."""
