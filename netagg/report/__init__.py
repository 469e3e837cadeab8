"""Markdown, JSON and HTML from one audit result."""
