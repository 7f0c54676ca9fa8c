"""What a new collection says that an old one does not. Arrays in, arrays out."""
