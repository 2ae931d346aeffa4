"""What a battle is about, beyond its ships."""
