"""An LED strip on the Pi's own pins."""
