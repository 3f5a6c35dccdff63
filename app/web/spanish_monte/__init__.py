"""Spanish Monte on the web: its forms, its view model, its words and its routes."""
