"""Percent-encoding and decoding."""
