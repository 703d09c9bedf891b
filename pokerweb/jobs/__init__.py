"""Long work, as short repeatable steps with progress, cancelling and results."""
