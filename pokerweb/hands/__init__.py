"""Stored hands, uploads and reviews."""
