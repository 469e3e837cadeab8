"""How the paper frames its least-squares results, and what it takes from other papers.

None of this touches a numbered theorem or lemma: it is about what they are said to show.
"""

from netagg.audit import Cited, Remark, Weight

KEARNS = "Kearns, Roth and Ryu, Networked information aggregation via machine learning, SODA 2026"

cited_upper_bound = Cited(
    "cited-upper-bound",
    "Under the squared loss, the excess along a path of length D is O(M / sqrt D), if every M "
    "consecutive learners see all features. The paper quotes this as O(1 / sqrt D).",
    KEARNS,
    "abstract, 2.1",
)
cited_lower_bound = Cited(
    "cited-lower-bound",
    "On some paths of length D the mean squared error is at least of order 1/D.",
    KEARNS,
    "abstract",
)
cited_logistic_bound = Cited(
    "cited-logistic-upper-bound",
    "Under the logistic loss, the excess has an upper bound that the paper quotes as "
    "O(1 / sqrt p).",
    "Bateni et al., Networked information aggregation for binary classification, ICML 2026",
    "abstract, 2.2",
)
cited_true_rate = Cited(
    "cited-rate-past-depth-m-squared",
    "Past depth M^2 the rate is of order M^2 / D. The paper does not cite this; we do, in F1.",
    "the abstract of arXiv 2609.05318",
    "",
)

order_in_depth = Remark(
    "F1",
    "The cited upper bound does not match Theorem 2.1",
    "abstract, 2.1",
    Weight.MAJOR,
    "The paper says that, for a fixed k, Theorem 2.1 and a cited upper bound together settle how "
    "the error depends on depth. The theorem is true, but that does not follow. A fixed k allows "
    "only k - 1 passes, so there is no limit in p. If the cycle goes on, the inequality fails: at "
    "pass 2 for k = 2, at pass 4 for k = 3, and by pass 150 for every k up to 20. If k grows "
    "instead, so does the cited bound, which is O(M / sqrt D) where it takes M learners to see "
    "all features. Here M = k, and M / sqrt D is above 1 on the theorem's whole range. Nor is 1 / "
    "sqrt D the true order for a fixed instance: on any path with such coverage we prove an "
    "excess of O(M^2 / D), the rate that the abstract of arXiv 2609.05318 states. In the author's "
    "favour, the exponent of p is right for this family: we prove the matching bound Err_p <= 1 / "
    "(2 sqrt p) for p < k.",
    supported_by=[
        "continued-cycle-breaks-bound",
        "cited-rate-exceeds-one",
        "excess-after-blocks",
        "excess-at-depth",
        "coverage-implies-cited-rate",
        "error-at-most-half-over-root",
    ],
    repair="Say that on this family, for p < k, the error is of exact order 1 / sqrt p, and give "
    "an upper bound for that range. Drop 'for a fixed k', and state the cited bound with its M.",
    touches=["theorem-2.1"],
)

depth_against_passes = Remark(
    "F2",
    "In terms of depth alone, the earlier bound already gives 1 / sqrt D",
    "abstract",
    Weight.MAJOR,
    "The abstract's advance is an error of order 1 / sqrt D where 1/D was known. The claim is "
    "true, but it is not what Theorem 2.1 adds. Pass p ends at depth D = pk and p < k, so "
    "D >= (p + 1)^2 / 2, and the earlier bound (9) already gives 1 / sqrt(2D) on this family. The "
    "real advance is in passes, from 1 / (p + 1) to 1 / (36 sqrt p). In depth that reads "
    "sqrt(k) / (36 sqrt D), which for large k is more than the abstract claims.",
    supported_by=["older-bound-gives-root-depth", "new-bound-in-depth", "squared-loss-lower-bound"],
    repair="State the result in passes, or as order sqrt(k / D) for D <= k(k - 1).",
    touches=["theorem-2.1", "lemma-4.3"],
)

decay_along_the_path = Remark(
    "decay-along-the-path",
    "The error falls like 1 / sqrt D only from pass to pass within one instance",
    "1",
    Weight.MINOR,
    "The introduction says that the error falls like one over the root of the path's length. The "
    "paper proves only the lower bound. With our upper bound the statement is right for the ends "
    "of the passes of one instance, with a factor sqrt(k). Across the family it is not: at the "
    "end of a path of length D = k(k - 1), the error is of order D^(-1/4).",
    supported_by=["new-bound-in-depth", "error-at-most-half-over-root", "error-at-end-of-path"],
    repair="Say that the error falls no faster than one over the root of the number of passes.",
    touches=["theorem-2.1"],
)

constants = Remark(
    "F7",
    "Theorem 2.1 improves on the earlier bound only from pass 1294",
    "2.1, 4.4",
    Weight.MINOR,
    "Theorem 2.1 is weaker than (9) for every p <= 1293, so no check at small k can show what it "
    "adds. The paper says itself that 1/36 is loose, and Theorem 4.6 does far better: it "
    "overtakes (9) at p = 19, with t = 3 as with the best t. Our 1 / (3 sqrt p) does so at p = 7. "
    "The choice t = 3 is very good: for large p the best t is near 3.057 and gives no more than 1 "
    "/ (3.746 sqrt p). The estimate 1 / (3.75 sqrt p) for t = 3 is offered as approximate and is "
    "right as such; as an inequality, (20) gives it only from p = 6,633,696. Theorem 4.6 is "
    "called the full form of Theorem 2.1, but as stated it does not contain it: it leaves out p = "
    "1, and at k = 3, p = 2 every t that it admits gives less.",
    supported_by=[
        "simplified-bound-overtakes-at-1294",
        "free-parameter-bound-overtakes-at-19",
        "no-parameter-overtakes-before-19",
        "sharp-bound-overtakes-at-7",
        "best-parameter",
        "best-limit-constant",
        "three-reaches-its-estimate",
        "free-parameter-bound-misses-a-case",
        "free-parameter-bound-for-every-k",
        "three-beats-simplified-bound",
    ],
    repair="Drop the condition on k from Theorem 4.6, which does not need it. With t = 3 it then "
    "contains Theorem 2.1 for every p >= 2.",
    touches=["theorem-2.1", "theorem-4.6"],
)

the_family = Remark(
    "family-as-described",
    "The family of paths is as described",
    "2",
    Weight.NOTE,
    "The path has k(k - 1) learners, and every pass meets the same k features, which sum to the "
    "label. We read k >= 2 throughout, since for k = 1 there is no learner.",
    supported_by=["vertex-count", "passes-share-features", "features-sum-to-label"],
)

three_kinds_of_learner = Remark(
    "three-kinds-of-learner",
    "The outline describes the three kinds of learner rightly",
    "3",
    Weight.NOTE,
    "The first learner of a pass zeroes an entry and rescales, a middle one averages two entries "
    "and rescales, and the last one also adds a fixed vector. That is Lemma 4.1 in words.",
    supported_by=["first-vertex-map", "middle-vertex-map", "last-vertex-map"],
    touches=["lemma-4.1"],
)
