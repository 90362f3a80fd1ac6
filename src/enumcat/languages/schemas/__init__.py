"""Languages that describe data: Protocol Buffers, FlatBuffers, OpenAPI and JSON Schema."""
