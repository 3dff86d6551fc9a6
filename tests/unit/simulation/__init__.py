"""The daemon's core in a made-up world, on a made-up clock."""
