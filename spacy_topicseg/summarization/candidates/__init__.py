"""Which sentences a summary may hold, alone or with the ones before them."""
