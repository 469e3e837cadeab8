"""What a reader of the report must take on trust."""

from netagg.audit import Caveat

transcription = Caveat(
    "caveat-1-transcription",
    "The statements were model-transcribed from a lossy text extraction of the paper, which drops "
    "roots, fraction bars and some symbols. No machine can confirm that they say what the paper "
    "says: compare each typeset claim with the printed one. The list of what each printed proof "
    "cites was transcribed in the same way.",
)
cited_papers = Caveat(
    "caveat-2-cited-papers",
    "The papers that this one cites were read in abstract only. Their results are not checked, and "
    "whatever is said of them here rests on those abstracts and on this paper's account.",
)
printed_proofs = Caveat(
    "caveat-3-printed-proofs",
    "A proof as printed passes when each of its transcribed steps, and each result that it cites, "
    "passes. That each step follows from the earlier ones by the reason given is not checked. The "
    "readings and weights of the remarks are model-written judgements; only the formal claims "
    "behind them are checked.",
)
kernel = Caveat(
    "caveat-4-kernel",
    "A kernel proof trusts the kernel (netagg/logic/kernel.py), the terms that it works on and "
    "their translation to SMT-LIB. It also trusts that z3 and cvc5 are not both wrong about one "
    "query; netagg audit --export-smt DIR writes the queries for any other solver.",
)
undefined_terms = Caveat(
    "caveat-5-undefined-terms",
    "In the kernel x/0 is an unknown number, so a proved claim holds whatever value it is given. "
    "That no division by zero occurs is shown for every value of the variables where the divisor "
    "is elementary. Where it involves a sum or the learners' run, it is checked on the claim's "
    "grid only.",
)
libraries = Caveat(
    "caveat-6-libraries",
    "Other evidence trusts the evaluator, the simulator, FLINT's exact arithmetic and Arb's "
    "enclosures, z3 at fixed k, and sympy's algebra. All of it trusts Python, the code that turns "
    "evidence into verdicts, and the code that typesets a formula.",
)
