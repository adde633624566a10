"""The HTTP API: one module per resource. Views parse and authorise; the rules live beside the models."""
