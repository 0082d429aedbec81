"""What the files say was traded, held and quoted, with every source in one shape."""
