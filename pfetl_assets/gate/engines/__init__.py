"""What the gate needs of each engine. The logic is all in the gate, so that every engine gives one answer."""
