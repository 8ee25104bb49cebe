"""The Interaction Quality models of Ultes and Minker's review (2013), on interaction parameters."""

from greenroom.quality.review.markov import Conditioned, Crf, Hmm, Hybrid, HybridRules
from greenroom.quality.review.static import Estimator, Regression, Rules, Svm
from greenroom.quality.review.two_stage import TwoStage, TwoStageRules

ESTIMATORS: dict[str, type[Estimator]] = {
    "svm": Svm,
    "rules": Rules,
    "hmm": Hmm,
    "conditioned-hmm": Conditioned,
    "hybrid-hmm": Hybrid,
    "hybrid-hmm-rules": HybridRules,
    "two-stage": TwoStage,
    "two-stage-rules": TwoStageRules,
    "regression": Regression,
    "crf": Crf,
}
