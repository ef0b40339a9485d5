"""Values of `unsupported` for a behaviour that describes no object's life, and so is skipped, not refused."""

PROTOCOL = "a protocol state machine says which calls are allowed, not what an object does"
CONSTRUCTOR = "it creates objects, as a constructor or a factory does"
