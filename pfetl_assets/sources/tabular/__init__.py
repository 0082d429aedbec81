"""The tolerant table reader under every layout: bytes to grids, grids to sections, sections to frames."""
