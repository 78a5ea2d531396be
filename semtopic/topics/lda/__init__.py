"""Latent Dirichlet allocation: the default engine, its parts, and two other engines."""
