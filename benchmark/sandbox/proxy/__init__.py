"""The metering proxy: the model APIs that outside programs speak, served by the run's own models."""
