"""What features are written with: declarations, replies, forms and pickers."""
