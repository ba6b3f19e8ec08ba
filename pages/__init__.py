"""The pages of the app, one file each, and their parts."""
