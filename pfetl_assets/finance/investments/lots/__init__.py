"""FIFO lots: a replay of trades, corporate actions and statements, written down as a journal."""
