"""From a tree to an answer: `survey` once for a tree, then `analyse` once for each of its cuts."""

from hclust.analysis.answer import analyse
from hclust.analysis.labels import agreement
from hclust.analysis.surveying import survey

__all__ = ["agreement", "analyse", "survey"]
