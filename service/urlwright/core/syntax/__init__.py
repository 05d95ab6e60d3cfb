"""The vocabulary of every other layer: spans, findings, raw URL text and hosts."""
