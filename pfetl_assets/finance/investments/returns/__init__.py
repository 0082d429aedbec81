"""Returns at every closing date, for each holding and for groups of them."""
