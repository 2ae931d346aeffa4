"""What a battle does with the kept ships in it."""
