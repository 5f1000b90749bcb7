"""The settings: what they are, how a file of them is read, and how a wrong one is refused."""

from hclust.config.loading import read, validate
from hclust.config.settings import Config, Experiment

__all__ = ["Config", "Experiment", "read", "validate"]
