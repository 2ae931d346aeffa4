"""What migration 0004 works out from the stored JSON of format 2."""
