"""Pictures that authors bring to ``make``, each with its truth."""
