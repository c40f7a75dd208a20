"""What developers and experts say of the proposed transactions."""
