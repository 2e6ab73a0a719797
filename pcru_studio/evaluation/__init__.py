"""How good the texts are: held-out scores, house styles, rating studies and their statistics."""
