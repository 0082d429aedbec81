"""What a return asks for, in its own shapes."""
