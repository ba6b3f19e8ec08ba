"""The neural inflector: trained in torch, and run without it."""
