from engine.explanation.baseline import WIDEST as WIDEST
from engine.explanation.baseline import Baseline

Inquiry = Baseline
