"""The methods.

A new tagger is a module in `taggers/` and a line below. Each is imported only when it is used.
"""

TAGGERS = {
    "dex": "dex:DexTagger",
    "sdtr": "sdtr:SdtrTagger",
    "crf": "crf:CrfTagger",
    "encoder": "encoder:EncoderTagger",
}
METHODS = ("auto", *TAGGERS)
PAPERS = ("dex", "sdtr")
"""These are trained as printed. Every other tagger is a `WarmTagger`, and is trained our way."""
OURS = tuple(method for method in METHODS if method not in PAPERS)
