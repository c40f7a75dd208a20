"""The methods. A new tagger is a module in `taggers/` and a line below. Each is imported only when it is used."""

# The name is that of the module, and the value that of its class.
TAGGERS = {
    "dex": "DexTagger",
    "sdtr": "SdtrTagger",
    "crf": "CrfTagger",
    "encoder": "EncoderTagger",
}
METHODS = ("auto", *TAGGERS)
PAPERS = ("dex", "sdtr")
"""These are trained as printed. Every other tagger is a `WarmTagger`, and is trained our way."""
OURS = tuple(method for method in METHODS if method not in PAPERS)
