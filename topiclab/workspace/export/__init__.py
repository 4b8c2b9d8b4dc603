"""What a study hands on: its files, and its model for new documents."""
