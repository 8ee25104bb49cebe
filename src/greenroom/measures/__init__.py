"""Pure statistics."""

from greenroom.measures.agreement import krippendorff_alpha, pearson
from greenroom.measures.ordering import alternating_orders, kendall_tau, preserved_ngrams
from greenroom.measures.resampling import Comparison, Estimate, Resampler, holm, signature

__all__ = [
    "Comparison",
    "Estimate",
    "Resampler",
    "alternating_orders",
    "holm",
    "kendall_tau",
    "krippendorff_alpha",
    "pearson",
    "preserved_ngrams",
    "signature",
]
