"""What was said: the encoder, the posteriorgram, alignment and the model voices."""
