"""Spanish Monte on the web: its forms and its view model."""
