"""Keeps the figures as JSON, and renders the tables and the chart from them."""
