"""Storage, the stage cache, worker processes and devices."""
