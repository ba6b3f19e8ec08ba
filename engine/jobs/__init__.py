"""Uploads, batches and training for the pages."""
