"""The pipeline components. They read and write Docs, and leave the computing to the algorithms."""
