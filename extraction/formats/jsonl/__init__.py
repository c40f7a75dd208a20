"""JSON and JSONL: DEX's own, doccano's and Label Studio's."""
