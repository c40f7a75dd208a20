"""Experts' spans: saving them, handing out the work, and keeping it consistent."""
