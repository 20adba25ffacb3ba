"""Policy, confinement and the metering proxy."""
