"""Group documents into stories. Arrays in, arrays out."""
