"""The systems that a memory has to beat, and the controls that bound it."""
