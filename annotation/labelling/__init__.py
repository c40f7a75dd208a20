"""The experts' labelling: saving spans, handing out the work, and keeping it consistent."""
