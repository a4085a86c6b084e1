"""Storage, the stage cache, plugins, worker processes and devices."""
