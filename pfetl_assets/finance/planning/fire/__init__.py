"""When work becomes optional: a Monte Carlo forecast at every month-end."""
