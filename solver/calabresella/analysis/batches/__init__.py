"""Running work on many deals: on threads, in processes or on a cluster."""
