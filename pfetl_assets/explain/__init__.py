"""From a published figure down to the rows of the files behind it."""
