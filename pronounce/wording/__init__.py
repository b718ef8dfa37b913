"""What the product says about a take, on the screen and in the CLI alike."""
