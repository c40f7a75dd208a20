"""Lets what an expert said of a name count in a project's other requirements, with no model.

It needs only the candidates that a model once gave, so the web server can do it for each request.
"""

from extraction.precedents.mentions import anchors_in
from extraction.precedents.recording import Precedent, precedents_in
from extraction.precedents.weighing import LATEST, reconsider

__all__ = ["LATEST", "Precedent", "anchors_in", "precedents_in", "reconsider"]
