"""The narrator only tells: a model's prose, checked before it is shown."""
