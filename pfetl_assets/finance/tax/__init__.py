"""Indian capital-gains tax."""
