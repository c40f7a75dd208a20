"""Requirements: finding them, listing them and exporting them."""
