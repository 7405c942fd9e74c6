# The loaders.
