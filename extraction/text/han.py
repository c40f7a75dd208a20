"""The Chinese characters, for use inside a pattern's square brackets."""

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
