"""Pure statistics."""

from greenroom.measures.agreement import krippendorff_alpha, pearson
from greenroom.measures.kappa import cohen_kappa, fleiss_kappa
from greenroom.measures.ordering import alternating_orders, kendall_tau, preserved_ngrams
from greenroom.measures.ranks import RankTest, rank_sum, signed_rank, spearman
from greenroom.measures.resampling import Comparison, Estimate, Resampler, holm, signature

__all__ = [
    "Comparison",
    "Estimate",
    "RankTest",
    "Resampler",
    "alternating_orders",
    "cohen_kappa",
    "fleiss_kappa",
    "holm",
    "kendall_tau",
    "krippendorff_alpha",
    "pearson",
    "preserved_ngrams",
    "rank_sum",
    "signature",
    "signed_rank",
    "spearman",
]
