# The table, the XML reader, the image and the engine.
