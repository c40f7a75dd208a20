"""Runs a pretrained BERT or RoBERTa in ONNX Runtime, straight from its downloaded weights."""
