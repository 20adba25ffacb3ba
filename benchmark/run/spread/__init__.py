"""Units of work in other processes, here or on a Dask cluster. Keys, cache, cap and journal stay in the coordinator."""
