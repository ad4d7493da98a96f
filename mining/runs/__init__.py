"""A run's life: starting, watching and stopping it, and the processes that it works with."""
