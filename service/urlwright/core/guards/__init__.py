"""Verdicts on whether a URL may be used. Any doubt is a refusal."""
